#include "glsl/lower/passes.hpp"
#include "glsl/semantics/attributes.hpp"
#include "glsl/semantics/linkage.hpp"

#include <algorithm>

// The compatibility profile's uniforms, attributes, constants and functions.
namespace glibview::glsl {
namespace {

void declare_structures(const LoweringContext& context) {
    std::map<std::string_view, Type> needed;
    for (const auto& [name, index] : context.shader.built_ins) {
        if (const BuiltIn& built_in = *context.shader.variables[index].built_in;
            built_in.kind == BuiltIn::Kind::uniform)
            needed.emplace(built_in.type.name(), innermost(built_in.type));
    }
    for (const auto& [token, type] : context.shader.structure_mentions)
        needed.emplace(type.name(), type);
    for (const auto& [name, type] : needed) {
        if (name.starts_with("gl_") && name != "gl_DepthRangeParameters")
            context.edits.prelude.push_back(structure_text(type));
    }
}

void declare_variable(const LoweringContext& context, const Variable& variable) {
    const std::string declarator = declarator_text(variable.built_in->type, core_name(variable.name));
    const BuiltIn::Kind kind = variable.built_in->kind;
    std::vector<std::string>& prelude = context.edits.prelude;
    if (kind == BuiltIn::Kind::uniform) {
        prelude.push_back(fmt::format("uniform {};", declarator));
    } else if (kind == BuiltIn::Kind::constant) {
        const int value = variable.name == "gl_VerticesIn"
                              ? input_vertex_count(context.program, scene::Stage::geometry)
                          : variable.name == "gl_MaxVaryingFloats" ? 60
                                                                   : 8;
        prelude.push_back(fmt::format("const {} = {};", declarator, value));
    } else if (kind == BuiltIn::Kind::attribute && attribute_feeding(context.shader, variable)) {
        prelude.push_back(fmt::format("in {};", declarator));
    } else if (kind == BuiltIn::Kind::attribute) {
        // No shape supplies it, so it has OpenGL's default value.
        prelude.push_back(
            fmt::format("{} = {};", declarator, is_scalar(variable.type) ? "0." : "vec4(0., 0., 0., 1.)"));
    }
}

/// Removes redeclarations such as `varying vec4 gl_TexCoord[2];`, also inside gl_PerVertex, and any block
/// that this leaves empty.
void remove_redeclarations(const LoweringContext& context) {
    const Shader& shader = context.shader;
    const auto is_legacy = [&](Index index) {
        const Variable& variable = shader.variables[index];
        const BuiltIn* built_in = variable.storage == Storage::member
                                      ? find_built_in(variable.name, scene::Stage::vertex)
                                      : variable.built_in;
        return built_in && built_in->is_legacy();
    };
    const auto is_all_legacy = [&](Index index) {
        const Declaration& declaration = shader.declarations[index];
        return declaration.kind == Declaration::Kind::variables && !declaration.variables.empty() &&
               std::ranges::all_of(declaration.variables, is_legacy);
    };
    for (Index i = 0; i < shader.declarations.size(); ++i) {
        const Declaration& declaration = shader.declarations[i];
        if (declaration.is_block
                ? !declaration.members.empty() && std::ranges::all_of(declaration.members, is_all_legacy)
                : is_all_legacy(i))
            context.edits.remove(declaration.tokens);
    }
}

void replace_functions(const LoweringContext& context) {
    for (const Expression& call : context.shader.expressions) {
        const std::string_view name = context.shader.text(call.token);
        if (call.built_in && call.built_in->name != name) {
            context.edits.replace(call.token, std::string(call.built_in->name));
            if (name.starts_with("shadow") && !name.ends_with("EXT"))
                context.edits.wrap(call.tokens, "vec4(vec3(", "), 1.)");
        } else if (call.calls("ftransform") && context.shader.stage == scene::Stage::vertex &&
                   call.operands.empty()) {
            context.edits.remove(call.tokens);
            context.edits.replace(call.token, "(glv_ModelViewProjectionMatrix * glv_Vertex)");
        }
    }
}

} // namespace

void lower_legacy_names(const LoweringContext& context) {
    remove_redeclarations(context);
    declare_structures(context);
    for (Index i = 0; i < context.shader.variables.size(); ++i) {
        if (const Variable& variable = context.shader.variables[i];
            variable.built_in && variable.built_in->is_legacy()) {
            context.edits.names[i] = core_name(variable.name);
            declare_variable(context, variable);
        }
    }
    replace_functions(context);
}

} // namespace glibview::glsl
