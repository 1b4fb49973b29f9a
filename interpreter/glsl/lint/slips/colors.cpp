#include "glsl/lint/slips/slip_context.hpp"

#include <fmt/ranges.h>

// Slips with the range of a colour, or of a blend between two.
namespace glibview::glsl::slips {
namespace {

constexpr std::string_view scale_of_colors =
    "a color runs from 0 to 1, but this one looks as if it runs to 255";

/// True if a large colour is still large in `user`. A light's power is large too, but something divides it.
bool stays_large(const SlipContext& context, ValueId user, ValueId from) {
    const Value& value = context.graph[user];
    if (context.calls(user, "mix clamp min max"))
        return value.operands.size() < 3 || from != value.operands[2];
    if (!context.is_arithmetic(user) || value.symbol == tok::slash || value.symbol == tok::minus)
        return false;
    if (value.symbol == tok::plus)
        return true;
    const ValueId factor = value.operands[value.operands[0] == from ? 1 : 0];
    const auto is_product = [&](ValueId id) {
        return context.graph[id].is_copy() || context.graph[id].symbol == tok::star;
    };
    const auto is_falloff = [&](ValueId id) {
        return context.calls(id, "exp") || (context.graph[id].symbol == tok::slash &&
                                            !context.graph[context.graph[id].operands[1]].is_uniform());
    };
    return context.ranges[factor][0].high > 0.05F &&
           std::ranges::none_of(context.upstream(factor, is_product), is_falloff);
}

/// True for a quotient that no loop or unknown function has a part in. Nothing limits such a value.
bool is_plain_ratio(const SlipContext& context, ValueId id) {
    const auto is_arithmetic = [&](ValueId one) {
        return context.graph[one].is_copy() || context.is_arithmetic(one);
    };
    const auto is_quotient = [&](ValueId one) { return context.graph[one].symbol == tok::slash; };
    const auto is_unknown = [&](ValueId one) {
        return context.graph[one].op == Op::opaque || flow::is_loop_merge(context.graph, one);
    };
    return std::ranges::any_of(context.upstream(id, is_arithmetic), is_quotient) &&
           std::ranges::none_of(context.upstream(id, [](ValueId) { return true; }), is_unknown);
}

} // namespace

bool is_out_of_255(std::span<const double> rgb) {
    // A smaller number is more often a colour that is meant to be very bright.
    constexpr double least_brightest = 20;
    return std::ranges::all_of(rgb, [](double number) { return number >= 0 && number <= 255; }) &&
           std::ranges::max(rgb) >= least_brightest;
}

std::optional<Diagnostic> diagnose_written_color(std::span<const double> numbers,
                                                 std::span<const Location> places) {
    if (numbers.size() < 3 || places.size() < 3 || !is_out_of_255(numbers.first(3)))
        return std::nullopt;
    Fix fix;
    std::vector<std::string> texts;
    for (std::size_t i = 0; i < std::min(numbers.size(), places.size()); ++i) {
        if (!places[i].file || places[i].length == 0 || (i == 3 && numbers[i] <= 1))
            break;
        texts.push_back(fmt::format("{:.3g}", numbers[i] / 255));
        fix.edits.push_back({places[i], texts.back()});
    }
    if (texts.size() < 3)
        return std::nullopt;
    fix.title = fmt::format("Write '{}'", fmt::join(texts, " "));
    const Location where{places[0].file, places[0].offset,
                         fix.edits.back().where.end().offset - places[0].offset};
    return Diagnostic{fmt::format("{}; write '{}'", scale_of_colors, fmt::join(texts, " ")),
                      where,
                      "color-range"_code,
                      Severity::warning,
                      {},
                      {fix}};
}

void check_color_scale(SlipContext& context, ValueId id) {
    const Value& value = context.graph[id];
    const bool is_made_here = value.op == Op::shuffle && context.expression(id).kind == Kind::constructor &&
                              context.graph[value.operands[0]].width() == 1;
    const scene::Parameter* parameter = context.parameter_of(id);
    if (value.width() < 3 || (!is_made_here && !parameter) || context.program.source.draws_into_texture)
        return;
    const flow::Range& range = context.ranges[id];
    const std::array<double, 3> rgb{range[0].number().value_or(-1), range[1].number().value_or(-1),
                                    range[2].number().value_or(-1)};
    if (!is_out_of_255(rgb))
        return;
    const ValueId shown =
        context.write_to_color(id, rgb_components, rgb_components,
                               [&](ValueId user, ValueId from) { return stays_large(context, user, from); });
    if (shown == none)
        return;
    const std::vector<RelatedPlace> related{{context.where(shown), "it reaches the picture here"}};
    if (parameter) {
        if (auto diagnostic = diagnose_written_color(parameter->value, parameter->value_places)) {
            diagnostic->related = related;
            context.slips.push_back({std::move(*diagnostic)});
        }
        return;
    }
    const Expression& color = context.expression(id);
    const bool keeps_alpha = value.operands.size() == 4 && range[3].high <= 1;
    const TokenRange three{color.tokens.begin + 2,
                           keeps_alpha ? context.operand_tokens(id, 2).end : color.tokens.end};
    context.propose("color-range"_code, std::string(scale_of_colors),
                    keeps_alpha ? rewrite(context.shader(id), color.tokens, "vec4(vec3({0}) / 255., {1})",
                                          {three, context.operand_tokens(id, 3)})
                                : rewrite(context.shader(id), color.tokens, "{0} / 255."),
                    related);
}

void check_texel_scale(SlipContext& context, ValueId id) {
    const Value& value = context.graph[id];
    const bool is_comparison = tok::orderings.contains(value.symbol);
    if (value.operands.size() != 2 ||
        (!is_comparison && value.symbol != tok::plus && value.symbol != tok::minus))
        return;
    for (std::size_t side = 0; side < 2; ++side) {
        const ValueId texel = value.operands[1 - side];
        const double number = context.ranges[value.operands[side]][0].number().value_or(0);
        if (!is_out_of_255({&number, 1}) || !context.ranges[texel][0].is_within(0, 1.01F) ||
            context.graph[value.operands[side]].width() > 1)
            continue;
        const std::vector<ValueId> sources =
            context.upstream(texel, [&](ValueId one) { return context.sampler_name(one).empty(); });
        const auto lookup = std::ranges::find_if(sources, [&](ValueId one) {
            return context.given.mipmapped_samplers.contains(context.sampler_name(one));
        });
        const auto is_kept = [&](ValueId user, ValueId from) { return stays_large(context, user, from); };
        if (lookup == sources.end() ||
            (!is_comparison && context.write_to_color(id, rgb_components, rgb_components, is_kept) == none))
            continue;
        const Shader& shader = context.shader(id);
        context.propose(
            "color-range"_code,
            fmt::format("a texture's colors run from 0 to 1, but {} looks like a number out of 255",
                        context.quoted(value.operands[side])),
            rewrite(shader, context.operand_tokens(id, side),
                    operand_pattern(shader.operand(context.expression(id), side)) + " / 255."),
            {{context.where(*lookup), "the texture is read here"}});
    }
}

void check_mix(SlipContext& context, ValueId id) {
    const Value& mix = context.graph[id];
    if (mix.operands.size() != 3 || mix.width() < 3 || !context.calls(id, "mix") ||
        context.graph[mix.operands[2]].type.base != BaseType::float_ ||
        context.geometry[id].role != flow::Role::unknown)
        return;
    constexpr float margin = 0.25F;
    const ValueId factor = mix.operands[2];
    const Interval range = context.ranges[factor][0];
    if (range.is_within(-margin, 1 + margin) || context.calls(context.origin(factor), "mod") ||
        (!range.is_bounded() && !is_plain_ratio(context, factor)))
        return;
    // Image filters go past a picture on purpose, to add contrast, colour or sharpness.
    const bool is_set_by_hand = context.graph[factor].is_uniform() && range.number();
    if (is_set_by_hand && (mix.dependencies & ~flow::dependency::uniform) != 0 && range.magnitude() < 10)
        return;
    const ValueId shown =
        context.write_to_color(id, rgb_components, rgb_components, [&](ValueId user, ValueId) {
            return context.is_arithmetic(user) || context.calls(user, "mix clamp min max pow sqrt");
        });
    if (shown == none)
        return;
    const std::string own = operand_pattern(context.shader(id).operand(context.expression(id), 2));
    const scene::Parameter* slider = context.parameter_of(context.origin(factor));
    const bool is_wave = range.is_within(-1, 1) && context.calls(context.origin(factor), "sin cos");
    const std::string pattern = is_wave ? "0.5 + 0.5 * " + own
                                : slider && slider->form == scene::ValueForm::slider && slider->min == 0
                                    ? fmt::format("{} / {:#.1f}", own, slider->max)
                                    : "clamp({0}, 0., 1.)";
    Evidence& evidence = context.propose(
        "mix-range"_code,
        fmt::format("{} goes far outside 0 to 1, so mix() goes past its two colors", context.quoted(factor)),
        rewrite(context.shader(id), context.operand_tokens(id, 2), pattern),
        {{context.where(context.origin(factor)), "the value is computed here"}});
    evidence.test =
        context.rewrite_operand(id, 2, "clamp(", fmt::format(", {}, {})", -margin, 1 + margin)).edits;
    evidence.least_share = 0.03;
    evidence.least_agreement = 0;
}

} // namespace glibview::glsl::slips
