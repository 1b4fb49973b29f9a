#include "glsl/lower/passes.hpp"
#include "glsl/semantics/attributes.hpp"
#include "glsl/semantics/linkage.hpp"

#include <algorithm>

// The compatibility profile's uniforms, attributes, constants and functions.
namespace glibview::glsl {
namespace {

void declare_structures(const Lowering& job) {
    std::map<std::string_view, Type> needed;
    for (const auto& [name, index] : job.shader.built_ins) {
        if (const BuiltIn& built_in = *job.shader.variables[index].built_in;
            built_in.kind == BuiltIn::Kind::uniform)
            needed.emplace(built_in.type.name(), innermost(built_in.type));
    }
    for (const auto& [token, type] : job.shader.structure_mentions)
        needed.emplace(type.name(), type);
    for (const auto& [name, type] : needed) {
        if (name.starts_with("gl_") && name != "gl_DepthRangeParameters")
            job.edits.prelude.push_back(structure_text(type));
    }
}

void declare_variable(const Lowering& job, const Variable& variable) {
    const std::string declarator = declarator_text(variable.built_in->type, core_name(variable.name));
    const BuiltIn::Kind kind = variable.built_in->kind;
    std::vector<std::string>& prelude = job.edits.prelude;
    if (kind == BuiltIn::Kind::uniform) {
        prelude.push_back(fmt::format("uniform {};", declarator));
    } else if (kind == BuiltIn::Kind::constant) {
        const int value = variable.name == "gl_VerticesIn" ? input_vertex_count(job.program, Stage::geometry)
                          : variable.name == "gl_MaxVaryingFloats" ? 60
                                                                   : 8;
        prelude.push_back(fmt::format("const {} = {};", declarator, value));
    } else if (kind == BuiltIn::Kind::attribute && attribute_feeding(job.shader, variable)) {
        prelude.push_back(fmt::format("in {};", declarator));
    } else if (kind == BuiltIn::Kind::attribute) { // No shape supplies it, so it has OpenGL's first value.
        prelude.push_back(
            fmt::format("{} = {};", declarator, is_scalar(variable.type) ? "0." : "vec4(0., 0., 0., 1.)"));
    }
}

/// `varying vec4 gl_TexCoord[2];`, also as a member of gl_PerVertex; and a block that has nothing else.
void remove_redeclarations(const Lowering& job) {
    const Shader& shader = job.shader;
    const auto is_legacy = [&](Index index) {
        const Variable& variable = shader.variables[index];
        const BuiltIn* built_in = variable.storage == Storage::member
                                      ? find_built_in(variable.name, Stage::vertex)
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
            job.edits.remove(declaration.tokens);
    }
}

void replace_functions(const Lowering& job) {
    for (const Expression& call : job.shader.expressions) {
        const std::string_view name = job.shader.text(call.token);
        if (call.built_in && call.built_in->name != name) {
            job.edits.replace(call.token, std::string(call.built_in->name));
            if (name.starts_with("shadow") && !name.ends_with("EXT"))
                job.edits.wrap(call.tokens, "vec4(vec3(", "), 1.)");
        } else if (call.calls("ftransform") && job.shader.stage == Stage::vertex && call.operands.empty()) {
            job.edits.remove(call.tokens);
            job.edits.replace(call.token, "(glv_ModelViewProjectionMatrix * glv_Vertex)");
        }
    }
}

} // namespace

void lower_legacy_names(const Lowering& job) {
    remove_redeclarations(job);
    declare_structures(job);
    for (Index i = 0; i < job.shader.variables.size(); ++i) {
        if (const Variable& variable = job.shader.variables[i];
            variable.built_in && variable.built_in->is_legacy()) {
            job.edits.names[i] = core_name(variable.name);
            declare_variable(job, variable);
        }
    }
    replace_functions(job);
}

} // namespace glibview::glsl
