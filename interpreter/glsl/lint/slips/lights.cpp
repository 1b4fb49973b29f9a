#include "glsl/lint/slips/slip_context.hpp"

// Slips in adding up light.
namespace glibview::glsl::slips {
namespace {

/// True for the `d` of `a + (1. - a) * d`, which is how courses teach a simple light.
bool is_blended_with_ambient(const SlipContext& context, ValueId cosine) {
    return std::ranges::any_of(context.uses_of(cosine), [&](const auto& use) {
        const Value& product = context.graph[use.first];
        return product.symbol == tok::star && std::ranges::any_of(product.operands, [&](ValueId factor) {
                   const Value& rest = context.graph[context.origin(factor)];
                   return rest.symbol == tok::minus && context.constant(rest.operands[0]) == 1.F;
               });
    });
}

/// True if light that is negative in `from` makes `user` darker.
bool stays_negative(const SlipContext& context, ValueId user, ValueId from) {
    const Value& value = context.graph[user];
    // Clamping a whole colour is too late, since the light has been taken from the other terms by then.
    if (context.calls(user, "clamp min max"))
        return value.width() >= 3 || context.calls(user, "min") ||
               context.graph[context.origin(from)].symbol == tok::plus;
    if (!context.is_arithmetic(user) || value.operands.size() != 2)
        return false;
    const ValueId other = value.operands[value.operands[0] == from ? 1 : 0];
    if (value.symbol == tok::slash)
        return other == value.operands[1];
    if (value.symbol == tok::star)
        return !context.is_same(other, from) && context.geometry[other].role == flow::Role::unknown;
    // Half-Lambert lighting adds a constant that is just large enough, and wraps the light round on purpose.
    const bool is_wrapped = context.graph[other].dependencies == 0 && context.ranges[user][0].low > -0.01F;
    return value.symbol == tok::plus && !is_wrapped;
}

/// One of the things that a sum adds up.
struct Term {
    ValueId value;
    ValueId sum; ///< The `+` of which it is an operand.
    std::size_t operand;
};

/// Finds the terms of a sum that no light affects, also inside brackets that a surface's colour multiplies.
/// `is_fixed` says whether a value is the same for each light.
void find_unlit_terms(const SlipContext& context, ValueId id, const std::function<bool(ValueId)>& is_fixed,
                      std::vector<Term>& terms, int& steps_left) {
    id = context.origin(id);
    const Value& value = context.graph[id];
    if (--steps_left < 0 || !context.is_lit[id])
        return;
    for (std::size_t side = 0; side < value.operands.size(); ++side) {
        const ValueId operand = value.operands[side];
        const ValueId other = value.operands[value.operands.size() - 1 - side];
        const bool is_sum = value.symbol == tok::plus && value.operands.size() == 2;
        // A constant that is added to a signed cosine only shifts it.
        if (is_sum && !context.is_lit[operand] && context.ranges[operand][0].high > 0 && is_fixed(operand) &&
            !(context.constant(operand) && context.ranges[other][0].is_bounded() &&
              context.ranges[other][0].low < 0))
            terms.push_back({operand, id, side});
        else if (is_sum || value.op == Op::shuffle || (value.symbol == tok::star && is_fixed(other)))
            find_unlit_terms(context, operand, is_fixed, terms, steps_left);
    }
}

/// The write by which a sum reaches the colour without being averaged, or none.
ValueId shown_undivided(const SlipContext& context, ValueId sum) {
    return context.write_to_color(sum, rgb_components, rgb_components, [&](ValueId user, ValueId) {
        const Value& value = context.graph[user];
        const auto is_fraction = [&](ValueId factor) { return context.constant(factor).value_or(1) <= 0.5F; };
        return value.symbol == tok::plus || context.calls(user, "min clamp pow") ||
               (value.symbol == tok::star && std::ranges::none_of(value.operands, is_fraction));
    });
}

void propose_ambient(SlipContext& context, const Term& term, const std::string& count,
                     RelatedPlace repeated) {
    const Shader& shader = context.shader(term.sum);
    const Expression& code = shader.operand(context.expression(term.sum), term.operand);
    // A term that is divided has probably been shared out among the lights.
    if ((code.use != none && shader.uses[code.use].writes) ||
        context.graph[context.origin(term.value)].symbol == tok::slash)
        return;
    const bool is_sum =
        code.kind > Kind::binary || (code.kind == Kind::binary && shader.kind(code.token) != tok::star);
    Advice advice = rewrite(shader, code.tokens, (is_sum ? "({0}) / " : "{0} / ") + count);
    advice.text = "add it only once, or " + advice.text;
    context
        .propose("repeated-ambient"_code,
                 fmt::format("{} looks like ambient light, but it is added again for each light",
                             context.quoted(term.value)),
                 advice, {std::move(repeated)})
        .least_share = 0.05;
}

/// "4." or "float(uCount)" for `for (int i = 0; i < 4; ...)`. It is empty for any other kind of loop.
std::string iteration_count(const Shader& shader, const Statement& loop) {
    if (loop.kind != Statement::Kind::for_ || loop.expression == none ||
        shader.kind(shader.expressions[loop.expression].token) != tok::less)
        return "";
    const Expression& bound = shader.operand(shader.expressions[loop.expression], 1);
    return bound.kind == Kind::literal && bound.value && !shader.tokens[bound.token].from_macro
               ? fmt::format("{}.", *bound.value)
               : fmt::format("float({})", shader.where(bound.tokens).text());
}

void check_ambient_in_loop(SlipContext& context, ValueId total) {
    const flow::DataFlow& graph = context.graph;
    const Statement& loop = context.shader(total).statements[graph[total].statement];
    const std::string count = iteration_count(context.shader(total), loop);
    const auto is_fixed = [&](ValueId id) {
        // A merge that comes before the loop's own can't change within it.
        const std::vector<ValueId> all = context.upstream(id, [](ValueId) { return true; });
        return std::ranges::none_of(all, [&](ValueId one) {
            return graph[one].op == Op::merge && (flow::is_loop_merge(graph, one) || one > total);
        });
    };
    std::vector<Term> terms;
    int steps_left = 40;
    find_unlit_terms(context, graph[total].operands.back(), is_fixed, terms, steps_left);
    const auto adds_to_total = [&](const auto& use) {
        return graph[use.first].symbol == tok::plus && use.first < graph[total].operands.back();
    };
    if (!terms.empty() && !count.empty() && terms[0].sum > total &&
        std::ranges::any_of(context.uses_of(total), adds_to_total) && shown_undivided(context, total) != none)
        propose_ambient(context, terms[0], count,
                        {context.shader(total).where(loop.tokens.begin), "this loop repeats it"});
}

/// A function that lights a surface with one light may be called for each, and its results added.
void check_ambient_in_calls(SlipContext& context, ValueId sum) {
    std::vector<Term> terms;
    int steps_left = 80;
    find_unlit_terms(
        context, sum, [&](ValueId id) { return !context.is_lit[id]; }, terms, steps_left);
    for (const Term& term : terms) {
        std::set<ValueId> repeats;
        for (const Term& other : terms) {
            if (context.graph[other.sum].expression == context.graph[term.sum].expression &&
                context.graph[other.sum].stage == context.graph[term.sum].stage &&
                context.is_same(other.value, term.value))
                repeats.insert(other.sum);
        }
        if (repeats.size() > 1 && shown_undivided(context, sum) != none)
            return propose_ambient(context, term, fmt::format("{}.", repeats.size()),
                                   {context.where(sum), "the lights are added here"});
    }
}

} // namespace

void check_negative_light(SlipContext& context, ValueId id) {
    if (!context.is_lit[id] || !context.is_light_cosine(id) || context.ranges[id][0].low >= 0 ||
        !context.may_search())
        return;
    const ValueId shown = context.write_to_color(
        id, 1, rgb_components,
        [&](ValueId user, ValueId from) { return stays_negative(context, user, from); },
        SlipContext::LightTests::stop);
    // Light that is negative by itself is only black, so it shows only where something is added to it.
    bool has_sum = false;
    for (ValueId later = id; later < context.graph.values.size() && shown != none && !has_sum; ++later)
        has_sum = context.graph[later].symbol == tok::plus && context.is_lit[later];
    if (!has_sum)
        return;
    const std::size_t index = context.slips.size();
    Evidence& evidence = context.propose(
        "negative-light"_code,
        "this is negative on the side that faces away from the light, so it takes other light away",
        rewrite(context.shader(id), context.expression(id).tokens, "max({0}, 0.)"),
        {{context.where(shown), "the light reaches the color here"}});
    evidence.needs_brighter_picture = true;
    evidence.least_share = 0.02;
    if (index < context.slips.size() && is_blended_with_ambient(context, id))
        context.slips[index].diagnostic.severity = Severity::note;
}

void check_lit_alpha(SlipContext& context, ValueId id) {
    const Value& value = context.graph[id];
    if (!context.given.blends || (value.live_components & alpha_component) == 0 || !context.is_lit[id])
        return;
    const auto is_light = [&](ValueId operand) {
        return context.graph[operand].width() == 1 && context.is_lit[operand];
    };
    const auto light = std::ranges::find_if(value.operands, is_light);
    const bool is_filled = value.op == Op::shuffle && context.expression(id).kind == Kind::constructor &&
                           value.components[3].source == value.components[0].source &&
                           std::ranges::all_of(value.operands, is_light);
    if (light == value.operands.end() ||
        (!is_filled && (value.symbol != tok::star || !context.is_arithmetic(id))))
        return;
    const ValueId shown =
        context.write_to_color(id, alpha_component, alpha_component, [&](ValueId user, ValueId) {
            return context.ranges[user][3].low < 0.95F &&
                   (context.is_arithmetic(user) || context.calls(user, "mix clamp min"));
        });
    // The highlight's alpha is added to that of the diffuse light, so one fix is enough.
    const auto is_proposed = [](const Slip& slip) { return slip.diagnostic.code == "lit-alpha"_code; };
    if (shown == none || context.ranges[id][3].high <= 0 || std::ranges::any_of(context.slips, is_proposed))
        return;
    const Shader& shader = context.shader(id);
    const Expression& code = context.expression(id);
    const std::size_t side = light - value.operands.begin();
    Advice advice;
    if (is_filled) {
        advice = rewrite(shader, code.tokens, "vec4(vec3({0}), 1.)", {context.operand_tokens(id, 0)});
    } else if (code.kind == Kind::assignment) {
        advice = context.rewrite_operand(id, 0, "", ".rgb");
        advice.text += " in place of " + context.quoted(value.operands[0]);
    } else {
        const std::string color = operand_pattern(shader.operand(code, 1 - side), 1);
        advice = rewrite(shader, code.tokens, fmt::format("vec4({{0}} * {0}.rgb, {0}.a)", color),
                         {context.operand_tokens(id, side), context.operand_tokens(id, 1 - side)});
    }
    context
        .propose("lit-alpha"_code, "the light multiplies alpha too, so the dark parts are see-through",
                 advice, {{context.where(shown), "the alpha reaches the picture here"}})
        .least_share = 0.02;
}

void check_repeated_ambient(SlipContext& context) {
    // The last sum is the one that has all the calls.
    for (ValueId id = size_of(context.graph.values); id-- > 0;) {
        const Value& value = context.graph[id];
        if (value.live_components == 0 || !context.is_lit[id] || value.type.base != BaseType::float_)
            continue;
        if (flow::is_loop_merge(context.graph, id))
            check_ambient_in_loop(context, id);
        else if (value.symbol == tok::plus)
            check_ambient_in_calls(context, id);
    }
}

} // namespace glibview::glsl::slips
