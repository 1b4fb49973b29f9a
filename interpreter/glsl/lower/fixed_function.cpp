#include "glsl/lower/llvmpipe.hpp"
#include "glsl/lower/passes.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

/// For each sampler variable, the name of the clamped uniform that it is, or that is passed to it.
using ClampedSamplers = std::map<Index, std::string_view>;

/// The clamped uniforms, and the parameters that are given nothing else.
ClampedSamplers find_clamped_samplers(const LoweringContext& context) {
    ClampedSamplers clamped;
    for (Index i = 0; i < context.shader.variables.size(); ++i) {
        const Variable& variable = context.shader.variables[i];
        if (variable.storage == Storage::uniform &&
            std::ranges::count(context.variant.clamped_samplers, variable.name) > 0)
            clamped.emplace(i, variable.name);
    }
    // Later functions are visited first, since a function is usually defined above those that call it.
    std::map<Index, std::vector<Index>, std::greater<>> arguments_of;
    for (const Expression& call : context.shader.expressions) {
        if (call.function == none)
            continue;
        const std::vector<Index>& parameters = context.shader.functions[call.function].parameters;
        for (std::size_t i = 0; i < std::min(parameters.size(), call.operands.size()); ++i)
            arguments_of[parameters[i]].push_back(
                context.shader.variable_of(context.shader.operand(call, i)));
    }
    for (std::size_t known = 0; std::exchange(known, clamped.size()) != clamped.size();) {
        for (const auto& [parameter, arguments] : arguments_of) {
            if (std::ranges::all_of(arguments, [&](Index argument) { return clamped.contains(argument); }))
                clamped.emplace(parameter, clamped.at(arguments[0]));
        }
    }
    return clamped;
}

/// OpenGL ES has no border colours. Over the outer half of the last texel, a linear filter blends halfway to
/// the border.
void blend_border_in(const LoweringContext& context, const Expression& call, float alpha) {
    const Expression& sampler = context.shader.operand(call, 0);
    const Expression& place = context.shader.operand(call, 1);
    const std::string type = to_string(place.expected);
    const std::string definition = fmt::format(
        "{0} glv_place_{0}; vec4 glv_bordered(vec4 texel, {0} at, {0} size, float alpha) {{ "
        "vec3 share = vec3(min(min(at, 1. - at) * size + .5, 1.){1}); "
        "return mix(vec4(0., 0., 0., alpha), texel, share.x * share.y * share.z); }}",
        type, std::string_view(", 1., 1.").substr(0, 4 * static_cast<std::size_t>(3 - place.expected.rows)));
    if (std::ranges::count(context.edits.prelude, definition) == 0)
        context.edits.prelude.push_back(definition);
    context.edits.wrap(place.tokens, fmt::format("(glv_place_{} = ", type), ")");
    context.edits.wrap(call.tokens, "glv_bordered(",
                       fmt::format(", glv_place_{0}, {0}(textureSize({1}, 0)), {2:.1f})", type,
                                   context.edits.names[context.shader.variable_of(sampler)], alpha));
}

/// Clamping the coordinates of a texture that has a border gives OpenGL 1's GL_CLAMP.
void clamp_texture_coordinates(const LoweringContext& context) {
    if (context.variant.clamped_samplers.empty())
        return;
    const ClampedSamplers clamped = find_clamped_samplers(context);
    for (const Expression& call : context.shader.expressions) {
        const bool is_lookup = call.calls("texture") || call.calls("textureLod") || call.calls("textureGrad");
        const auto sampler = is_lookup && call.operands.size() >= 2
                                 ? clamped.find(context.shader.variable_of(context.shader.operand(call, 0)))
                                 : clamped.end();
        if (sampler == clamped.end())
            continue;
        context.edits.wrap(context.shader.operand(call, 1).tokens, "clamp(", ", 0., 1.)");
        const auto alpha = context.variant.border_alphas.find(std::string(sampler->second));
        const Type& place = context.shader.operand(call, 1).expected;
        if (alpha != context.variant.border_alphas.end() && is_numeric(place) && place.rows <= 3 &&
            context.shader.operand(call, 0).kind == Expression::Kind::name)
            blend_border_in(context, call, alpha->second);
    }
}

/// Emulates GL_POINT_SMOOTH: alpha falls to 0 across the pixel at the rim.
void round_points(const LoweringContext& context) {
    if (context.shader.stage != scene::Stage::fragment || !context.variant.point_smooth)
        return;
    context.edits.prelude.emplace_back(
        "float glv_point_coverage() { return clamp((.5 - length(gl_PointCoord - .5)) / "
        "max(abs(dFdx(gl_PointCoord.x)), 1e-6) + .5, 0., 1.); }");
    context.edits.before_main.emplace_back("float glv_coverage = glv_point_coverage();");
    context.edits.after_main.emplace_back("if (glv_coverage == 0.) discard;");
    if (!context.edits.color.empty())
        context.edits.after_main.push_back(fmt::format("{}.a *= glv_coverage;", context.edits.color));
}

void round_point_size(const LoweringContext& context) {
    if (context.variant.whole_point_size && context.shader.feeds_fragments() &&
        context.shader.stage != scene::Stage::geometry &&
        context.shader.find_built_in("gl_PointSize") != nullptr)
        context.edits.after_main.emplace_back("gl_PointSize = floor(gl_PointSize + .5);");
}

} // namespace

void lower_fixed_function(const LoweringContext& context) {
    round_points(context);
    round_point_size(context);
    clamp_texture_coordinates(context);
    index_single_elements_by_zero(context);
    if (context.variant.avoids_constant_lookups)
        hide_texture_coordinates(context);
}

} // namespace glibview::glsl
