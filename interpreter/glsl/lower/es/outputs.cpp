// Outputs that a shader must write in OpenGL ES, but not in desktop OpenGL.

#include "glsl/lower/es/passes.hpp"

#include <fmt/format.h>

namespace glibview::glsl::es {
namespace {

/// A desktop drops a primitive that has a NaN for a corner, where SwiftShader may take minutes over it. This
/// corner is clipped away, and leaves the rest no length or area.
void drop_undefined_position(const EsContext& context) {
    context.edits.after_main.emplace_back(
        "if (any(greaterThanEqual(floatBitsToUint(gl_Position) & 0x7FFFFFFFu, uvec4(0x7F800000u)))) "
        "gl_Position = vec4(0., 0., -1., 0.);");
}

void write_point_size(const EsContext& context) {
    context.edits.prelude.emplace_back("uniform float glv_RasterPointSize;");
    context.edits.after_main.emplace_back(
        "if (glv_RasterPointSize > 0.) gl_PointSize = glv_RasterPointSize;");
}

/// WebGL refuses a draw that leaves a target out. The added outputs have an alpha of 0, so they leave their
/// targets unchanged.
void write_every_target(const EsContext& context) {
    const Shader& shader = context.shader;
    std::set<int> written;
    for (Index i = 0; i < shader.variables.size(); ++i) {
        const Variable& output = shader.variables[i];
        if (!is_user_variable(output, Storage::output))
            continue;
        if (!output.is_written()) {
            context.edits.demote_to_global(i);
            continue;
        }
        for (int element = 0; element < std::clamp(output.type.array_size, 1, context.variant.render_targets);
             ++element)
            written.insert(shader.layout_value(output, "location").value_or(0) + element);
    }
    for (int target = 0; target < context.variant.render_targets && !shader.syntax_error; ++target) {
        if (written.contains(target))
            continue;
        context.edits.prelude.push_back(
            fmt::format("layout(location = {0}) out vec4 glv_unwritten{0};", target));
        context.edits.after_main.push_back(fmt::format("glv_unwritten{} = vec4(0.);", target));
    }
}

} // namespace

void lower_outputs(const EsContext& context) {
    if (context.shader.stage == scene::Stage::fragment) {
        write_every_target(context);
        return;
    }
    context.edits.prelude.push_back(fmt::format("uniform vec2 {};", shift_uniform));
    context.edits.after_main.push_back(
        fmt::format("if ({0} != vec2(0.)) gl_Position.xy += {0} * gl_Position.w;", shift_uniform));
    drop_undefined_position(context);
    if (context.variant.sizes_points)
        write_point_size(context);
}

} // namespace glibview::glsl::es
