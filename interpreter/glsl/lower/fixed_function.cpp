#include "glsl/lower/llvmpipe.hpp"
#include "glsl/lower/passes.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

/// By variable, the name of the uniform that it is, or is given.
using ClampedSamplers = std::map<Index, std::string_view>;

/// The clamped uniforms, and the parameters that are given nothing else.
ClampedSamplers find_clamped_samplers(const Lowering& job) {
    ClampedSamplers clamped;
    for (Index i = 0; i < job.shader.variables.size(); ++i) {
        const Variable& variable = job.shader.variables[i];
        if (variable.storage == Storage::uniform &&
            std::ranges::count(job.variant.clamped_samplers, variable.name) > 0)
            clamped.emplace(i, variable.name);
    }
    // Last first, since a function is usually defined above those that call it.
    std::map<Index, std::vector<Index>, std::greater<>> arguments_of;
    for (const Expression& call : job.shader.expressions) {
        if (call.function == none)
            continue;
        const std::vector<Index>& parameters = job.shader.functions[call.function].parameters;
        for (std::size_t i = 0; i < std::min(parameters.size(), call.operands.size()); ++i)
            arguments_of[parameters[i]].push_back(job.shader.variable_of(job.shader.operand(call, i)));
    }
    for (std::size_t known = 0; std::exchange(known, clamped.size()) != clamped.size();) {
        for (const auto& [parameter, arguments] : arguments_of) {
            if (std::ranges::all_of(arguments, [&](Index argument) { return clamped.contains(argument); }))
                clamped.emplace(parameter, clamped.at(arguments[0]));
        }
    }
    return clamped;
}

/// ES has no borders. Over the outer half of the last texel, a linear filter goes halfway to one.
void blend_border_in(const Lowering& job, const Expression& call, float alpha) {
    const Expression& sampler = job.shader.operand(call, 0);
    const Expression& place = job.shader.operand(call, 1);
    const std::string type = to_string(place.expected);
    const std::string definition = fmt::format(
        "{0} glv_place_{0}; vec4 glv_bordered(vec4 texel, {0} at, {0} size, float alpha) {{ "
        "vec3 share = vec3(min(min(at, 1. - at) * size + .5, 1.){1}); "
        "return mix(vec4(0., 0., 0., alpha), texel, share.x * share.y * share.z); }}",
        type, std::string_view(", 1., 1.").substr(0, 4 * static_cast<std::size_t>(3 - place.expected.rows)));
    if (std::ranges::count(job.edits.prelude, definition) == 0)
        job.edits.prelude.push_back(definition);
    job.edits.wrap(place.tokens, fmt::format("(glv_place_{} = ", type), ")");
    job.edits.wrap(call.tokens, "glv_bordered(",
                   fmt::format(", glv_place_{0}, {0}(textureSize({1}, 0)), {2:.1f})", type,
                               job.edits.names[job.shader.variable_of(sampler)], alpha));
}

/// OpenGL 1's GL_CLAMP is this, on a texture that has a border.
void clamp_texture_coordinates(const Lowering& job) {
    if (job.variant.clamped_samplers.empty())
        return;
    const ClampedSamplers clamped = find_clamped_samplers(job);
    for (const Expression& call : job.shader.expressions) {
        const bool is_lookup = call.calls("texture") || call.calls("textureLod") || call.calls("textureGrad");
        const auto sampler = is_lookup && call.operands.size() >= 2
                                 ? clamped.find(job.shader.variable_of(job.shader.operand(call, 0)))
                                 : clamped.end();
        if (sampler == clamped.end())
            continue;
        job.edits.wrap(job.shader.operand(call, 1).tokens, "clamp(", ", 0., 1.)");
        const auto alpha = job.variant.border_alphas.find(std::string(sampler->second));
        const Type& place = job.shader.operand(call, 1).expected;
        if (alpha != job.variant.border_alphas.end() && is_numeric(place) && place.rows <= 3 &&
            job.shader.operand(call, 0).kind == Expression::Kind::name)
            blend_border_in(job, call, alpha->second);
    }
}

/// As GL_POINT_SMOOTH did: alpha falls to 0 over the pixel at the rim.
void round_points(const Lowering& job) {
    if (job.shader.stage != Stage::fragment || !job.variant.point_smooth)
        return;
    job.edits.prelude.emplace_back(
        "float glv_point_coverage() { return clamp((.5 - length(gl_PointCoord - .5)) / "
        "max(abs(dFdx(gl_PointCoord.x)), 1e-6) + .5, 0., 1.); }");
    job.edits.before_main.emplace_back("float glv_coverage = glv_point_coverage();");
    job.edits.after_main.emplace_back("if (glv_coverage == 0.) discard;");
    if (!job.edits.color.empty())
        job.edits.after_main.push_back(fmt::format("{}.a *= glv_coverage;", job.edits.color));
}

void round_point_size(const Lowering& job) {
    if (job.variant.whole_point_size && job.shader.feeds_fragments() && job.shader.stage != Stage::geometry &&
        job.shader.find_built_in("gl_PointSize") != nullptr)
        job.edits.after_main.emplace_back("gl_PointSize = floor(gl_PointSize + .5);");
}

} // namespace

void lower_fixed_function(const Lowering& job) {
    round_points(job);
    round_point_size(job);
    clamp_texture_coordinates(job);
    index_single_elements_by_zero(job);
    if (job.variant.avoids_constant_lookups)
        hide_texture_coordinates(job);
}

} // namespace glibview::glsl
