#include "glsl/trace/origin_messages.hpp"

#include "glsl/syntax/keywords.hpp"
#include "glsl/trace/annotated_source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

std::string_view advice_for_call(std::string_view function, bool is_finite) {
    if (is_finite) {
        return is_one_of(function, "max clamp dot")
                   ? "if that is the amount of light, the light is behind the "
                     "surface, so try the opposite direction"
               : is_one_of(function, "step smoothstep")
                   ? "check the order of its arguments: the edges come first"
                   : "";
    }
    return function == "normalize" ? "give it a vector that is not all zeros"
           : is_one_of(function, "sqrt pow")
               ? "keep its first argument from going below 0, as max(x, 0.) does"
           : is_one_of(function, "log log2 inversesqrt") ? "keep its argument above 0, as max(x, 1e-6) does"
           : is_one_of(function, "asin acos") ? "keep its argument from -1 to 1, as clamp(x, -1., 1.) does"
           : function == "mod"                ? "keep its second argument away from 0"
                                              : "";
}

std::string listed(std::span<const std::string> items) {
    if (items.size() < 2)
        return items.empty() ? "" : items[0];
    return fmt::format("{} and {}", fmt::join(items.first(items.size() - 1), ", "), items.back());
}

bool is_lookup(const Shader& shader, const Expression& call) {
    return call.built_in && call.operands.size() >= 2 && sampler_of(shader.operand(call, 0).type);
}

/// The variables and the results of calls that a condition compares.
void find_compared(const Shader& shader, Index index, std::vector<Index>& compared) {
    const Expression& expression = shader.expressions[index];
    if (expression.use != none ||
        (expression.kind == Expression::Kind::call && expression.type.base != BaseType::boolean))
        compared.push_back(index);
    else if (expression.is_runtime)
        std::ranges::for_each(expression.operands,
                              [&](Index operand) { find_compared(shader, operand, compared); });
}

std::string describe_values(std::span<const InvocationTrace> invocations, Index index) {
    const Shader& shader = *invocations[0].shader;
    const Expression& expression = shader.expressions[index];
    std::vector<glm::vec4> values;
    for (const InvocationTrace& invocation : invocations) {
        if (const auto seen = invocation.value_of(index))
            values.push_back(seen->value);
    }
    if (values.empty())
        return "";
    const auto [least, most] = std::ranges::minmax(values, {}, [](glm::vec4 value) { return value.x; });
    const std::string low = traced_value_text(expression.type, least);
    const std::string high = traced_value_text(expression.type, most);
    return fmt::format("{} is {}", quoted_code(shader, expression),
                       low == high ? low : fmt::format("{} at one place and {} at another", low, high));
}

std::string describe_condition(std::span<const InvocationTrace> invocations, Index condition, bool value) {
    constexpr std::size_t most_shown = 4;
    const Shader& shader = *invocations[0].shader;
    std::vector<Index> compared;
    if (shader.ungrouped(condition).use == none)
        find_compared(shader, condition, compared);
    std::vector<std::string> facts;
    for (const Index index : compared) {
        std::string fact = facts.size() < most_shown ? describe_values(invocations, index) : "";
        if (!fact.empty() && std::ranges::count(facts, fact) == 0)
            facts.push_back(std::move(fact));
    }
    return fmt::format("{} is {}{}", quoted_code(shader, shader.expressions[condition]), value,
                       facts.empty() ? "" : fmt::format(" ({})", fmt::join(facts, "; ")));
}

/// The branches and loops around a token, the innermost first.
std::vector<const Statement*> enclosing_conditions(const Shader& shader, Index token) {
    std::vector<const Statement*> guards;
    for (const Statement& outer : shader.statements) {
        if ((outer.kind == Statement::Kind::if_ || outer.is_loop()) && outer.expression != none &&
            outer.tokens.contains(token))
            guards.push_back(&outer);
    }
    return guards;
}

} // namespace

std::string quoted_code(const Shader& shader, const Expression& expression) {
    constexpr std::size_t longest = 60;
    const std::string_view code = shader.where(expression.tokens).text();
    const bool is_short = code.size() <= longest && code.find_first_of("\r\n") == std::string_view::npos;
    return is_short ? fmt::format("'{}'", code) : "this";
}

std::string traced_value_text(const Type& type, glm::vec4 value) {
    constexpr int digits = 3;
    if (is_matrix(type))
        return value.x == 0             ? "a matrix of zeros"
               : std::isfinite(value.x) ? "a matrix"
                                        : "a matrix with NaN in it";
    const std::array<double, 4> numbers{value.x, value.y, value.z, value.w};
    return value_text(type, std::span(numbers).first(static_cast<std::size_t>(type.rows)), digits);
}

ValueOrigin origin_in_operation(const Shader& shader, const TraceEvent& result,
                                std::span<const std::optional<TraceEvent>> operands) {
    const Expression& expression = shader.expressions[result.expression];
    const std::string code = quoted_code(shader, expression);
    const std::string value = traced_value_text(expression.type, result.value);
    const bool is_finite = !glm::any(glm::isnan(result.value)) && !glm::any(glm::isinf(result.value));
    std::vector<std::string> given;
    for (const std::optional<TraceEvent>& operand : operands) {
        if (operand)
            given.push_back(traced_value_text(shader.expressions[operand->expression].type, operand->value));
    }

    ValueOrigin origin{ValueOrigin::Kind::computed, shader.where(expression.tokens),
                       fmt::format("{} is {}", code, value)};
    if (!expression.is_runtime) {
        origin.kind = is_finite ? ValueOrigin::Kind::constant : ValueOrigin::Kind::computed;
        if (expression.kind == Expression::Kind::literal)
            origin.cause = fmt::format("it is written as {}", code);
    } else if (is_lookup(shader, expression)) {
        origin.kind = ValueOrigin::Kind::texture;
        origin.name = shader.text(shader.operand(expression, 0).tokens);
        origin.cause =
            fmt::format("'{}' gives {}{}", origin.name, value, given.empty() ? "" : " at " + given[0]);
        origin.advice = "check the texture on its unit, and the coordinates";
    } else if (expression.built_in && !given.empty()) {
        origin.cause = fmt::format("{}() is given {}", shader.text(expression.token), listed(given));
        origin.advice = advice_for_call(expression.built_in->name, is_finite);
    } else if (expression.kind == Expression::Kind::binary && given.size() == 2) {
        origin.cause = fmt::format("{} is {} {} {}", code, given[0], shader.text(expression.token), given[1]);
        if (shader.kind(expression.token) == tok::slash)
            origin.advice = !is_finite ? "keep the divisor away from 0"
                            : expression.type.base == BaseType::integer
                                ? "whole numbers divide to a whole number, so make one of them a float"
                                : "";
    } else if (shader.kind(expression.token) == tok::slash_equal && !given.empty()) {
        origin.cause = fmt::format("{} divides by {}", code, given.back());
        origin.advice = is_finite ? "" : "keep the divisor away from 0";
    }
    return origin;
}

ValueOrigin origin_in_variable(const Shader& shader, const TraceEvent& read) {
    const Expression& access = shader.expressions[read.expression];
    const Variable& variable = shader.variables[shader.variable_of(access)];
    const std::string fact =
        fmt::format("{} is {}", quoted_code(shader, access), traced_value_text(access.type, read.value));
    ValueOrigin origin{
        .where = shader.where(access.tokens), .cause = fact, .name = std::string(variable.name)};
    if (variable.storage == Storage::uniform) {
        origin.kind = ValueOrigin::Kind::uniform;
        origin.cause = "the uniform " + fact;
    } else if (variable.storage == Storage::input) {
        origin.kind = variable.is_unwritten_input ? ValueOrigin::Kind::unset : ValueOrigin::Kind::input;
        if (variable.is_unwritten_input)
            origin.cause += ", since the stage before doesn't write it";
    } else if (variable.initialiser != none) {
        origin.kind = ValueOrigin::Kind::constant;
        origin.where = shader.where(shader.expressions[variable.initialiser].tokens);
    } else if (is_numeric(variable.type)) {
        origin.kind = ValueOrigin::Kind::unset;
        origin.cause += ", since nothing has given it a value";
    }
    return origin;
}

std::string why_unchanged(const InvocationTrace& invocation, const Expression& read, const Location& start) {
    const Shader& shader = *invocation.shader;
    const Index index = shader.variable_of(read);
    const Variable& variable = shader.variables[index];
    if (variable.initialiser == none ||
        shader.where(shader.expressions[variable.initialiser].tokens).line() != start.line())
        return "";
    const auto line_of = [&](Index token) { return shader.where(token).line(); };
    for (Index i = 0; i < shader.statements.size(); ++i) {
        const Statement& statement = shader.statements[i];
        if (statement.kind != Statement::Kind::expression || statement.tokens.end > read.token ||
            std::ranges::count(statement.assigned, index) == 0 || invocation.value_of(statement.expression))
            continue;
        if (const std::string obstacle = describe_skipping_condition(invocation, i); !obstacle.empty())
            return fmt::format("line {} would change it, but isn't run: {}", line_of(statement.tokens.begin),
                               obstacle);
    }
    for (const Variable& other : shader.variables) {
        if (other.shadowed_variable == index)
            return fmt::format("line {} declares another '{}'; leave out its type there",
                               line_of(other.token), other.name);
        const bool is_parameter =
            other.function != none &&
            std::ranges::count(shader.functions[other.function].parameters,
                               static_cast<Index>(&other - shader.variables.data())) > 0;
        if (is_parameter && other.name == variable.name && other.direction == ParameterDirection::in &&
            other.is_written())
            return fmt::format("line {} changes only a copy; declare that parameter 'inout'",
                               line_of(other.first_write));
    }
    return "";
}

std::string describe_enclosing_condition(std::span<const InvocationTrace> invocations, Index statement) {
    const Shader& shader = *invocations[0].shader;
    for (const Statement* guard : enclosing_conditions(shader, shader.statements[statement].tokens.begin)) {
        const auto seen = guard->is_loop() ? std::nullopt : invocations[0].value_of(guard->expression);
        if (seen)
            return describe_condition(invocations, guard->expression, seen->value.x != 0);
    }
    return "";
}

std::string deciding_uniform(const Shader& shader, Index statement) {
    const std::vector<const Statement*> guards =
        enclosing_conditions(shader, shader.statements[statement].tokens.begin);
    std::vector<Index> compared;
    if (!guards.empty())
        find_compared(shader, guards[0]->expression, compared);
    const Index variable = compared.size() == 1 ? shader.variable_of(shader.expressions[compared[0]]) : none;
    return variable != none && shader.variables[variable].storage == Storage::uniform
               ? std::string(shader.variables[variable].name)
               : "";
}

std::string describe_skipping_condition(const InvocationTrace& invocation, Index statement) {
    const Shader& shader = *invocation.shader;
    const auto described = [&](Index condition) {
        const auto seen = invocation.value_of(condition);
        return seen
                   ? fmt::format("on line {}, {}", shader.where(shader.expressions[condition].tokens).line(),
                                 describe_condition(std::span(&invocation, 1), condition, seen->value.x != 0))
                   : "";
    };
    // The innermost condition that was evaluated is the one that skipped the statement.
    for (const Statement* guard : enclosing_conditions(shader, shader.statements[statement].tokens.begin)) {
        if (std::string text = described(guard->expression); !text.empty())
            return text;
    }
    // If none was evaluated, the invocation left earlier, at the last branch that it reached.
    std::optional<TraceEvent> last;
    for (const Statement& branch : shader.statements) {
        const auto seen =
            branch.kind == Statement::Kind::if_ ? invocation.value_of(branch.expression) : std::nullopt;
        if (seen && (!last || seen->step_index > last->step_index))
            last = seen;
    }
    return last ? described(last->expression) : "";
}

} // namespace glibview::glsl
