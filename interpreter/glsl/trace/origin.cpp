#include "glsl/trace/origin.hpp"

#include "glsl/syntax/keywords.hpp"
#include "glsl/trace/backward_slice.hpp"
#include "glsl/trace/origin_messages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace glibview::glsl {
namespace {

bool is_bad(const SliceStep& step, BadValueKind bad_value) {
    bool all = step.components != 0;
    bool any = false;
    for (int i = 0; i < 4; ++i) {
        const float number = step.event.value[i];
        if ((step.components >> i & 1U) != 0) {
            all = all && (bad_value == BadValueKind::zero ? number == 0 : number < darkest_visible);
            any = any || !std::isfinite(number);
        }
    }
    return bad_value == BadValueKind::not_finite ? any : all;
}

/// The components of an operand that go into `components` of the whole.
ComponentMask share_of(const Shader& shader, const Expression& whole, std::size_t operand,
                       ComponentMask components) {
    const Type& type = shader.operand(whole, operand).type;
    const ComponentMask all = components_of(type);
    if (is_matrix(type) || is_matrix(whole.type))
        return all;
    if (whole.kind == Expression::Kind::member || whole.kind == Expression::Kind::index)
        return operand_components(shader, whole, components);
    if (whole.kind == Expression::Kind::constructor && !(whole.operands.size() == 1 && is_scalar(type))) {
        for (std::size_t earlier = 0; earlier < operand; ++earlier)
            components >>= static_cast<unsigned>(shader.operand(whole, earlier).type.rows);
        return components & all;
    }
    const bool mixes =
        std::ranges::any_of(whole.operands,
                            [&](Index other) { return is_matrix(shader.expressions[other].type); }) ||
        (whole.built_in && is_one_of(whole.built_in->name, "normalize cross reflect refract"));
    return mixes || type.rows != whole.type.rows ? all : components;
}

/// How an operation's result depends on an operand that is 0.
enum class Dependence { nothing, first, any, all };

Dependence dependence_of(const Shader& shader, const Expression& whole) {
    if (whole.built_in) {
        const std::string_view name = whole.built_in->name;
        if (is_one_of(name, "dot cross min"))
            return Dependence::any;
        if (is_one_of(name, "max mix"))
            return Dependence::all;
        return is_one_of(name,
                         "abs clamp pow sqrt length sin tan floor ceil fract round sign mod reflect radians")
                   ? Dependence::first
                   : Dependence::nothing;
    }
    if (whole.kind != Expression::Kind::binary && whole.kind != Expression::Kind::assignment)
        return whole.kind == Expression::Kind::increment ? Dependence::nothing : Dependence::all;
    tok::Kind symbol = shader.kind(whole.token);
    if (symbol != tok::equal && tok::assignments.contains(symbol))
        symbol = tok::compound_operator(symbol);
    return symbol == tok::star                                                   ? Dependence::any
           : symbol == tok::slash                                                ? Dependence::first
           : symbol == tok::plus || symbol == tok::minus || symbol == tok::equal ? Dependence::all
                                                                                 : Dependence::nothing;
}

/// For a sum whose terms are all 0, returns the origin that most terms share, or else the likeliest mistake.
ValueOrigin likeliest(std::vector<ValueOrigin> origins) {
    const auto rank = [&](const ValueOrigin& origin) {
        const auto shares = [&](const ValueOrigin& other) {
            return origin.name.empty()
                       ? other.where.file == origin.where.file && other.where.offset == origin.where.offset
                       : other.name == origin.name;
        };
        const bool is_last_resort = origin.kind == ValueOrigin::Kind::constant || origin.gap != none;
        return std::pair(is_last_resort ? 0 : std::ranges::count_if(origins, shares), origin.kind);
    };
    return std::move(*std::ranges::max_element(origins, {}, rank));
}

ValueOrigin with_gap(ValueOrigin origin, const Shader& shader, Index expression) {
    if (expression != none) {
        origin.gap = expression;
        origin.gap_stage = shader.stage;
    }
    return origin;
}

class OriginSearch {
public:
    explicit OriginSearch(std::span<const InvocationTrace> peers) : peers_(peers) {}

    /// The value at `step` must be bad in the way that `bad_value` says.
    ValueOrigin follow(const InvocationTrace& invocation, const SliceStep& step, BadValueKind bad_value) {
        const Shader& shader = *invocation.shader;
        const Expression& expression = shader.expressions[step.event.expression];
        if (bad_value == BadValueKind::dark && is_bad(step, BadValueKind::zero))
            bad_value = BadValueKind::zero;
        if (--steps_left_ < 0)
            return origin_in_operation(shader, step.event, {});
        if (expression.use != none) {
            auto earlier = follow(invocation, slice_of(shader, expression, step.components),
                                  step.event.step_index, bad_value);
            ValueOrigin origin =
                earlier ? std::move(*earlier)
                        : with_gap(origin_in_variable(shader, step.event), shader,
                                   invocation.unrecorded_write_to(shader.variable_of(expression)));
            if (origin.kind == ValueOrigin::Kind::constant && origin.advice.empty())
                origin.advice = why_unchanged(invocation, expression, origin.where);
            return origin;
        }
        if (expression.function != none) {
            const auto result = invocation.result_of(expression.function, step.event.step_index);
            if (result && is_bad({*result, step.components}, bad_value))
                return follow(invocation, {*result, step.components}, bad_value);
            if (!result)
                return with_gap(follow_operation(invocation, step, bad_value), shader, step.event.expression);
        }
        return follow_operation(invocation, step, bad_value);
    }

    std::optional<ValueOrigin> follow(const InvocationTrace& invocation, const VariableSlice& slice,
                                      int before, BadValueKind bad_value) {
        if (const auto write = find_write(invocation, slice, before,
                                          [&](const SliceStep& step) { return is_bad(step, bad_value); }))
            return follow(invocation, *write, bad_value);
        for (const auto& [upstream, output] : upstream_slices(invocation, slice)) {
            if (auto origin = follow(upstream, output, end_of_run, bad_value))
                return origin;
        }
        return std::nullopt;
    }

private:
    using Operands = std::vector<std::optional<TraceEvent>>;

    /// Queries each operand's value. The target of an assignment, and a branch that was not taken, have none.
    static Operands query_operands(const InvocationTrace& invocation, const TraceEvent& whole) {
        const Expression& expression = invocation.shader->expressions[whole.expression];
        Operands operands(expression.is_runtime ? expression.operands.size() : 0);
        for (std::size_t i = expression.kind == Expression::Kind::assignment ? 1 : 0; i < operands.size();
             ++i)
            operands[i] = invocation.value_of(expression.operands[i], whole.step_index);
        if (expression.kind == Expression::Kind::ternary && !operands.empty() && operands[0])
            operands[std::exchange(operands[0], std::nullopt)->value.x != 0 ? 2 : 1].reset();
        return operands;
    }

    ValueOrigin follow_operation(const InvocationTrace& invocation, const SliceStep& step,
                                 BadValueKind bad_value) {
        const Shader& shader = *invocation.shader;
        const Expression& whole = shader.expressions[step.event.expression];
        const Operands operands = query_operands(invocation, step.event);
        std::vector<SliceStep> steps;
        for (std::size_t i = 0; i < operands.size(); ++i) {
            if (const ComponentMask share = share_of(shader, whole, i, step.components);
                operands[i] && share != 0)
                steps.push_back({*operands[i], share});
        }
        // max() and a comparison turn a NaN into 0.
        for (const SliceStep& operand : steps) {
            if (is_bad(operand, BadValueKind::not_finite))
                return follow(invocation, operand, BadValueKind::not_finite);
        }
        std::vector<ValueOrigin> origins;
        if (bad_value != BadValueKind::not_finite)
            origins = follow_dark_operands(invocation, whole, steps, bad_value);
        const bool is_compound =
            whole.kind == Expression::Kind::assignment && shader.kind(whole.token) != tok::equal;
        if (is_compound && (origins.empty() || dependence_of(shader, whole) == Dependence::all)) {
            const VariableSlice target = slice_of(shader, shader.operand(whole, 0), step.components);
            const auto write =
                find_write(invocation, target, step.event.step_index, [](const SliceStep&) { return true; });
            if (write && is_bad(*write, bad_value) && (origins.empty() || steps_left_ > steps_to_spare))
                origins.push_back(follow(invocation, *write, bad_value));
        }
        if (!origins.empty())
            return likeliest(std::move(origins));
        ValueOrigin origin = origin_in_operation(shader, step.event, operands);
        if (bad_value == BadValueKind::not_finite)
            add_source_of_zero(invocation, whole, steps, origin);
        const auto missing = std::ranges::find_if(
            whole.operands, [&](Index operand) { return !invocation.is_recorded(operand); });
        return with_gap(std::move(origin), shader, missing == whole.operands.end() ? none : *missing);
    }

    std::vector<ValueOrigin> follow_dark_operands(const InvocationTrace& invocation, const Expression& whole,
                                                  std::vector<SliceStep> steps, BadValueKind bad_value) {
        const Shader& shader = *invocation.shader;
        const Dependence dependence = dependence_of(shader, whole);
        if (whole.calls("mix") && steps.size() == 3) { // An end that has no weight doesn't count.
            const float weight = steps.back().event.value.x;
            steps = weight == 0   ? std::vector{steps[0]}
                    : weight == 1 ? std::vector{steps[1]}
                                  : std::vector{steps[0], steps[1]};
        }
        if (dependence == Dependence::first)
            std::erase_if(steps,
                          [&](const SliceStep& step) { return step.event.expression != whole.operands[0]; });
        // A vector that points away is not itself the mistake.
        const bool takes_dark =
            bad_value == BadValueKind::dark && !whole.built_in && shader.kind(whole.token) != tok::minus;
        const BadValueKind wanted = takes_dark ? BadValueKind::dark : BadValueKind::zero;
        const std::size_t sound =
            std::erase_if(steps, [&](const SliceStep& step) { return !is_bad(step, wanted); });
        if (steps.empty() || dependence == Dependence::nothing ||
            (dependence == Dependence::all && sound > 0))
            return {};
        if (dependence == Dependence::any)
            return {follow_factor(invocation, steps, wanted)};
        std::vector<ValueOrigin> origins;
        for (const SliceStep& step : steps) {
            if (origins.empty() || steps_left_ > steps_to_spare)
                origins.push_back(follow(invocation, step, wanted));
        }
        return origins;
    }

    ValueOrigin follow_factor(const InvocationTrace& invocation, std::span<const SliceStep> factors,
                              BadValueKind bad_value) {
        const auto is_everywhere = [&](const SliceStep& factor) {
            return std::ranges::all_of(peers_, [&](const InvocationTrace& peer) {
                const auto seen =
                    peer.shader == invocation.shader ? peer.value_of(factor.event.expression) : std::nullopt;
                return !seen || is_bad({*seen, factor.components}, bad_value);
            });
        };
        const auto everywhere = std::ranges::find_if(factors, is_everywhere);
        ValueOrigin origin =
            follow(invocation, everywhere == factors.end() ? factors[0] : *everywhere, bad_value);
        if (everywhere != factors.end() && is_bad(*everywhere, BadValueKind::zero)) {
            const Expression& factor = invocation.shader->expressions[everywhere->event.expression];
            if (factor.use != none)
                origin.factor = invocation.shader->text(factor.tokens);
        }
        return origin;
    }

    /// normalize(0) and 0 / 0 are seldom the mistake itself, so the message also says where the 0 came from.
    void add_source_of_zero(const InvocationTrace& invocation, const Expression& whole,
                            std::span<const SliceStep> steps, ValueOrigin& origin) {
        if (steps.empty() || (whole.built_in && !whole.calls("normalize")) ||
            !is_bad(steps.back(), BadValueKind::zero))
            return;
        const ValueOrigin zero = follow(invocation, steps.back(), BadValueKind::zero);
        if (zero.where.file != origin.where.file || zero.where.line() != origin.where.line() ||
            !zero.name.empty())
            origin.cause +=
                fmt::format(". That 0 is from {}, where {}", file_and_line(zero.where), zero.cause);
        origin.gap = zero.gap;
        origin.gap_stage = zero.gap_stage;
    }

    /// The steps that are kept for reaching an origin, after the search stops branching.
    static constexpr int steps_to_spare = 60;

    std::span<const InvocationTrace> peers_;
    int steps_left_ = 3 * steps_to_spare;
};

/// Goes back from a position, through the matrices that were applied, to the point that they were given.
class PointSearch {
public:
    explicit PointSearch(ComponentMask zeros) : zeros_(zeros) {}

    std::optional<ValueOrigin> follow(const InvocationTrace& invocation, const VariableSlice& slice,
                                      int before) {
        if (const auto write = find_write(invocation, slice, before, [](const SliceStep&) { return true; }))
            return follow(invocation, write->event);
        const auto upstream = upstream_slices(invocation, slice);
        return upstream.empty() ? std::nullopt : follow(upstream[0].first, upstream[0].second, end_of_run);
    }

private:
    std::optional<ValueOrigin> follow(const InvocationTrace& invocation, const TraceEvent& event) {
        using enum Expression::Kind;
        const Shader& shader = *invocation.shader;
        const Expression& value = shader.expressions[event.expression];
        if (--steps_left_ < 0 || value.type != Type{BaseType::float_, 4})
            return std::nullopt;
        if (is_transformed_ && is_bad({event, zeros_}, BadValueKind::zero))
            return OriginSearch({}).follow(invocation, SliceStep{event, zeros_}, BadValueKind::zero);
        if (value.use != none)
            return follow(invocation, slice_of(shader, value, zeros_), event.step_index);
        const bool is_product = value.kind == binary && is_matrix(shader.operand(value, 0).type);
        is_transformed_ = is_transformed_ || is_product;
        const auto earlier = is_product || value.kind == assignment || value.kind == group
                                 ? invocation.value_of(value.operands.back(), event.step_index)
                             : value.function != none ? invocation.result_of(value.function, event.step_index)
                                                      : std::nullopt;
        return earlier ? follow(invocation, *earlier) : std::nullopt;
    }

    ComponentMask zeros_;
    bool is_transformed_ = false;
    int steps_left_ = 32;
};

} // namespace

std::optional<ValueOrigin> find_origin(std::span<const InvocationTrace> invocations, Index output,
                                       ComponentMask components, BadValueKind bad_value) {
    if (invocations.empty() || output == none)
        return std::nullopt;
    return OriginSearch(invocations.subspan(1))
        .follow(invocations[0], VariableSlice{output, nullptr, components}, end_of_run, bad_value);
}

std::optional<ValueOrigin> find_origin_in_point(const InvocationTrace& invocation, ComponentMask components) {
    const auto position = invocation.shader->built_ins.find("gl_Position");
    if (position == invocation.shader->built_ins.end())
        return std::nullopt;
    return PointSearch(components)
        .follow(invocation, VariableSlice{position->second, nullptr, components}, end_of_run);
}

Location last_write(const InvocationTrace& invocation, Index variable) {
    const auto write = variable == none ? std::nullopt : invocation.write_to(variable);
    return write ? invocation.shader->where(invocation.shader->expressions[write->expression].tokens)
                 : Location();
}

} // namespace glibview::glsl
