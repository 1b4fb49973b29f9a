#include "glsl/lint/slips/slip_context.hpp"

// Slips in reading a texture: a seam where its coordinates jump, and a shadow map that shadows its own
// surface.
namespace glibview::glsl::slips {
namespace {

/// The call that makes texture coordinates jump from one edge of the picture to the other, or none.
ValueId jump_in(const SlipContext& context, ValueId coordinates) {
    const auto is_linear = [&](ValueId id) { return context.passes_on(id) || context.is_arithmetic(id); };
    for (const ValueId id : context.upstream(coordinates, is_linear)) {
        const Value& value = context.graph[id];
        const bool is_angle = value.operands.size() == 2 && context.calls(id, "atan");
        if (value.is_uniform() || (!is_angle && !context.calls(id, "fract mod")))
            continue;
        // A random number is made by fract() too, and so is the offset within a block of a mosaic.
        const bool is_repeat = context.calls(id, "fract") || context.constant(value.operands.back()) == 1.F;
        if (is_angle || (is_repeat && context.ranges[value.operands[0]][0].magnitude() < 1000))
            return id;
    }
    return none;
}

/// True if something small is added to one component of a value, anywhere on its way from the matrix.
bool has_bias(const SlipContext& context, ValueId id, int component, int& steps_left) {
    const flow::Component& made = context.graph[id].component(component);
    const Value& value = context.graph[made.source];
    if (--steps_left < 0 || (!context.passes_on(made.source) && !context.is_arithmetic(made.source)))
        return false;
    return std::ranges::any_of(value.operands, [&](ValueId operand) {
        // A depth buffer has 24 bits, but rounding in the matrices is far coarser.
        constexpr float least_bias = 2e-5F;
        constexpr float most_bias = 0.2F;
        const float size = context.ranges[operand][made.source_component].magnitude();
        const bool is_offset = (value.symbol == tok::plus || value.symbol == tok::minus) &&
                               size >= least_bias && size <= most_bias;
        return is_offset || has_bias(context, operand, made.source_component, steps_left);
    });
}

bool has_bias(const SlipContext& context, ValueId id, int component) {
    int steps_left = 60;
    return has_bias(context, id, component, steps_left);
}

/// The bias that suits the map that a call reads, or nothing if no pass draws that texture.
std::optional<float> bias_for(const SlipContext& context, ValueId call) {
    const auto found = context.given.shadow_biases.find(context.sampler_name(call));
    return found == context.given.shadow_biases.end() ? std::nullopt : std::optional(found->second);
}

void propose_bias(SlipContext& context, const Advice& advice, ValueId lookup) {
    Evidence& evidence = context.propose(
        "shadow-acne"_code,
        "the depth is compared with the shadow map with no bias, so a surface shadows itself", advice,
        {{context.where(context.origin(context.graph[lookup].operands[0])), "this is the shadow map"}});
    evidence.needs_brighter_picture = true;
    evidence.least_share = 0.03;
}

/// A shadow sampler makes the comparison itself, with the third coordinate.
void check_shadow_sampler(SlipContext& context, ValueId id) {
    const auto bias = bias_for(context, id);
    const ValueId coordinates = context.graph[id].operands[1];
    if (!bias || context.graph[coordinates].width() < 3 || has_bias(context, coordinates, 2))
        return;
    const std::string own = operand_pattern(context.shader(id).operand(context.expression(id), 1));
    const std::string pattern = context.graph[coordinates].width() == 3
                                    ? fmt::format("{{0}} - vec3(0., 0., {})", *bias)
                                    : fmt::format("{{0}} - vec4(0., 0., {} * {}.w, 0.)", *bias, own);
    propose_bias(context, rewrite(context.shader(id), context.operand_tokens(id, 1), pattern), id);
}

} // namespace

void check_seam(SlipContext& context, ValueId id) {
    const Value& value = context.graph[id];
    if (value.operands.size() != 2 || value.stage != scene::Stage::fragment ||
        !context.calls(id, "texture") || context.sampler_name(id).empty() ||
        context.graph[value.operands[1]].width() != 2)
        return;
    const ValueId jump = jump_in(context, value.operands[1]);
    if (jump == none)
        return;
    const Shader& shader = context.shader(id);
    const std::string_view function = context.graph.function_of(context.graph[jump]);
    if (context.graph[jump].stage != scene::Stage::fragment) {
        // Only the author can move the code. The test moves the jump, which changes only the two seams.
        const Advice moved =
            rewrite(context.shader(jump), context.expression(jump).tokens, "mod({0}, 6.2831853)");
        if (!moved.edits.empty() && function == "atan")
            context.slips.push_back({{"atan() jumps by a whole turn between two vertices, so the whole "
                                      "texture is squeezed in between them; "
                                      "pass the position on, and call atan() in the fragment shader",
                                      context.where(jump),
                                      "texture-seam"_code,
                                      Severity::warning,
                                      {{context.where(id), "the texture is read here"}}},
                                     {.test = moved.edits, .most_share = 0.3}});
        return;
    }
    if (!context.given.mipmapped_samplers.contains(context.sampler_name(id)))
        return;
    const auto edit = [&](std::string_view pattern) {
        return rewrite(shader, context.expression(id).tokens, pattern,
                       {context.operand_tokens(id, 0), context.operand_tokens(id, 1)});
    };
    Advice advice =
        edit(shader.language_version() >= 130
                 ? "textureGrad({0}, {1}, dFdx({1}) - round(dFdx({1})), dFdy({1}) - round(dFdy({1})))"
                 : "texture2D({0}, {1}, -16.)");
    if (shader.language_version() >= 130 && shader.operand(context.expression(id), 1).use == none)
        advice.text = fmt::format(
            "put the coordinates in 'st', and write 'textureGrad({}, st, dFdx(st) - round(dFdx(st)), "
            "dFdy(st) - round(dFdy(st)))'",
            shader.where(context.operand_tokens(id, 0)).text());
    Evidence& evidence = context.propose(
        "texture-seam"_code,
        fmt::format(
            "{}() makes the coordinates jump, so a line of pixels there is read from the smallest mipmap",
            function),
        advice, {{context.where(jump), "the coordinates jump here"}});
    evidence.test =
        edit("mix(texture2D({0}, {1}), texture2D({0}, {1}, -16.), step(.5, length(fwidth({1}))))").edits;
    evidence.least_share = 0.002;
    evidence.least_agreement = 0;
}

void check_shadow_bias(SlipContext& context, ValueId id) {
    const Value& value = context.graph[id];
    if (context.given.shadow_biases.empty() || value.operands.size() < 2)
        return;
    if (const OpaqueType* sampler = sampler_of(context.graph[value.operands[0]].type);
        sampler && sampler->is_shadow)
        return check_shadow_sampler(context, id);
    if (!tok::orderings.contains(value.symbol) && !context.calls(id, "step"))
        return;
    for (std::size_t side = 0; side < 2; ++side) {
        const ValueId stored = value.operands[side];
        const ValueId own = value.operands[1 - side];
        const auto is_scaled = [&](ValueId one) {
            return context.graph[one].is_copy() || context.is_arithmetic(one) || context.calls(one, "dot");
        };
        const std::vector<ValueId> sources = context.upstream(stored, is_scaled);
        const auto lookup =
            std::ranges::find_if(sources, [&](ValueId one) { return bias_for(context, one).has_value(); });
        const unsigned from = context.graph[own].dependencies;
        if (lookup == sources.end() || (from & flow::dependency::position) == 0 ||
            (from & flow::dependency::texture) != 0 || has_bias(context, stored, 0) ||
            has_bias(context, own, 0))
            continue;
        return propose_bias(
            context,
            context.rewrite_operand(id, 1 - side, "",
                                    fmt::format(" - {}", bias_for(context, *lookup).value_or(0))),
            *lookup);
    }
}

} // namespace glibview::glsl::slips
