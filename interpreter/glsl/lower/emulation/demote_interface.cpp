#include "base/limits.hpp"
#include "glsl/lower/emulation/emulated_stage.hpp"
#include "glsl/lower/names.hpp"

#include <fmt/format.h>

namespace glibview::glsl::emulation {
namespace {

/// True for a built-in that has the same meaning in a vertex shader of OpenGL ES.
bool stays_built_in(std::string_view name) {
    return name.starts_with("gl_DepthRange") || is_one_of(name, "gl_VertexID gl_InstanceID") ||
           (name.starts_with("gl_Max") &&
            !is_one_of(name, "gl_MaxPatchVertices gl_MaxTessGenLevel gl_MaxGeometryOutputVertices"));
}

/// A patch's arrays may be indexed past its last vertex, as if they had gl_MaxPatchVertices.
int input_array_size(const EmulatedStage& context) {
    int size = context.vertices_in;
    for (const VariableUse& use : context.shader.uses) {
        if (context.shader.stage != scene::Stage::geometry &&
            context.shader.variables[use.variable].storage == Storage::input)
            size = std::max(
                size, std::min(context.shader.element_used(use).value_or(0), limits::patch_vertices - 1) + 1);
    }
    return size;
}

/// The built-ins are declared even if the shader doesn't mention them, since the added code does.
void declare_built_ins(const EmulatedStage& context) {
    constexpr int clip_distances = 8;
    std::vector<std::string>& prelude = context.edits.prelude;
    prelude.push_back(fmt::format("uniform int {};", instance_uniform));
    const bool mentions_clipping =
        std::ranges::count(context.shader.tokens, "gl_ClipDistance", &Token::text) > 0;
    prelude.push_back(fmt::format(
        "struct {} {{ vec4 {}; float {};{} }};", emulated_name("gl_PerVertex"), emulated_name("gl_Position"),
        emulated_name("gl_PointSize"),
        mentions_clipping ? fmt::format(" float {}[{}];", emulated_name("gl_ClipDistance"), clip_distances)
                          : ""));
    for (const auto& [name, value] : {std::pair("gl_MaxPatchVertices", limits::patch_vertices),
                                      {"gl_MaxTessGenLevel", 64},
                                      {"gl_MaxGeometryOutputVertices", 256},
                                      {"gl_PatchVerticesIn", context.vertices_in}})
        prelude.push_back(fmt::format("const int {} = {};", emulated_name(name), value));

    for (const BuiltIn& built_in : built_in_table().variables) {
        const bool is_port =
            built_in.kind == BuiltIn::Kind::core_input || built_in.kind == BuiltIn::Kind::core_output;
        if (!is_port || !built_in.stages.contains(context.shader.stage) || built_in.since > base_version ||
            stays_built_in(built_in.name) || built_in.name == "gl_PatchVerticesIn")
            continue;
        Type type = built_in.type;
        if (type.array_size < 0)
            type.array_size = built_in.name == "gl_in"    ? input_array_size(context)
                              : built_in.name == "gl_out" ? context.vertices_out
                                                          : clip_distances;
        const std::string declarator = plain_declarator(type, emulated_name(built_in.name));
        prelude.push_back(structure_of(type) ? emulated_name(declarator) + ";"
                                             : fmt::format("{} = {};", declarator, zero_text(type)));
    }
}

int vertices_for(const EmulatedStage& context, Storage storage) {
    return storage == Storage::input ? input_array_size(context) : context.vertices_out;
}

} // namespace

void demote_interface_to_globals(const EmulatedStage& context) {
    const Shader& shader = context.shader;
    const auto is_port = [&](Storage storage) {
        return storage == Storage::output ||
               (storage == Storage::input && shader.stage != scene::Stage::vertex);
    };
    for (Index token = 0; token < shader.tokens.size(); ++token) {
        if (shader.text(token) == "gl_InstanceID")
            context.edits.replace(token, instance_uniform);
        else if (shader.text(token).starts_with("gl_") && !stays_built_in(shader.text(token)))
            context.edits.replace(token, emulated_name(shader.text(token)));
    }
    declare_built_ins(context);
    remove_built_in_declarations(shader, context.edits);
    for (const Declaration& declaration : shader.declarations) {
        if (is_varying_block(shader, declaration))
            demote_block_to_globals(shader, declaration, vertices_for(context, declaration.storage),
                                    context.edits);
        else if (declaration.kind == Declaration::Kind::requalification ||
                 (declaration.kind == Declaration::Kind::defaults && is_port(declaration.storage)))
            context.edits.rewrite(declaration.tokens, "");
    }
    for (Index i = 0; i < shader.variables.size(); ++i) {
        const Variable& variable = shader.variables[i];
        if (!is_port(variable.storage) || !is_user_variable(variable, variable.storage))
            continue;
        context.edits.demote_to_global(i);
        if (variable.type.array_size < 0)
            set_array_size(shader, variable, vertices_for(context, variable.storage), context.edits);
    }
}

} // namespace glibview::glsl::emulation
