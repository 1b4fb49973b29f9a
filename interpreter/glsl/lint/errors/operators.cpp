#include "glsl/lint/errors/explain_error.hpp"
#include "glsl/lint/hints.hpp"

#include <fmt/format.h>

#include <algorithm>

// Operators that can't take their operands, and how to write what was meant.
namespace glibview::glsl {
namespace {

/// The hint for <, <=, > or >= with a vector on either side.
Hint vector_comparison_hint(const Shader& shader, const Expression& comparison) {
    const Expression& left = shader.operand(comparison, 0);
    const Expression& right = shader.operand(comparison, 1);
    const std::string_view spelling = shader.text(comparison.token);
    const std::string pattern =
        fmt::format("all({}{}({}, {}))", spelling[0] == '<' ? "lessThan" : "greaterThan",
                    spelling.ends_with('=') ? "Equal" : "",
                    is_scalar(left.type) ? to_string(right.type) + "({0})" : "{0}",
                    is_scalar(right.type) ? to_string(left.type) + "({1})" : "{1}");
    return Hint(
        fmt::format("; compare one component, or write '{}'", fmt::format(fmt::runtime(pattern), "a", "b")),
        pattern_fix(shader, comparison.tokens, pattern, left.tokens, right.tokens));
}

/// Writes `a % b` or `a %= b` with a function, such as mod.
Fixes function_call_fix(const Shader& shader, const Expression& operation, const std::string& function) {
    const std::string pattern =
        (operation.kind == Expression::Kind::assignment ? "{0} = " : "") + function + "({0}, {1})";
    return pattern_fix(shader, operation.tokens, pattern, shader.operand(operation, 0).tokens,
                       shader.operand(operation, 1).tokens);
}

/// In GLSL '^' binds loosely, so the operands of `x ^ 2. + y` are not those that the user meant.
Fixes power_fix(const Shader& shader, const Expression& power) {
    const bool is_plain_power =
        !needs_brackets(shader.operand(power, 0)) && !needs_brackets(shader.operand(power, 1));
    return is_plain_power ? function_call_fix(shader, power, "pow") : Fixes();
}

/// Turns `a < x < b` into `a < x && x < b`.
Fixes chained_comparison_fix(const Shader& shader, const Expression& left) {
    if (left.kind != Expression::Kind::binary || !tok::orderings.contains(shader.kind(left.token)))
        return {};
    return pattern_fix(shader, left.tokens, "{0} && {1}", left.tokens, shader.operand(left, 1).tokens);
}

Fixes bool_to_float_fix(const Shader& shader, const Expression& operation) {
    FixBuilder fix(shader, "Write 'float(...)'");
    for (const Index index : operation.operands) {
        const Expression& operand = shader.expressions[index];
        const bool is_target =
            operation.kind == Expression::Kind::assignment && index == operation.operands[0];
        if (operand.type == Type{BaseType::boolean} && !is_target)
            fix.include(pattern_fix(shader, operand.tokens, "float({0})", operand.tokens));
    }
    return fix.build();
}

Hint size_mismatch_hint(const Shader& shader, const Expression& whole) {
    const Expression& left = shader.operand(whole, 0);
    const Expression& right = shader.operand(whole, 1);
    if (!is_vector(right.type) || (is_matrix(left.type) && left.type.columns == right.type.rows))
        return {};
    const int wanted = is_matrix(left.type) ? left.type.columns : left.type.rows;
    if (is_matrix(left.type) && right.type.rows < wanted)
        return conversion_hint(shader, right, {BaseType::float_, wanted});
    const int shorter = std::min(wanted, right.type.rows);
    const Expression& longer = right.type.rows > wanted ? right : left;
    return Hint(fmt::format("; take the '.{}' of the {}",
                            std::string_view("xyz").substr(0, static_cast<std::size_t>(shorter)),
                            to_string(longer.type)),
                wanted == right.type.rows ? Fixes() : swizzle_fix(shader, longer, shorter));
}

bool can_be_compared(const Type& a, const Type& b) {
    return a.base != BaseType::void_ && conversion_between(a, b) == Conversion::none;
}

} // namespace

std::optional<ErrorExplanation> explain_operator_error(const Shader& shader, const Expression& whole,
                                                       tok::Kind symbol) {
    const Expression& left = shader.operand(whole, 0);
    const Expression& right = shader.operand(whole, 1);
    // The operands of a logical operator are checked as conditions.
    if (left.type.base == BaseType::unknown || right.type.base == BaseType::unknown || symbol == tok::comma ||
        tok::logical.contains(symbol))
        return std::nullopt;
    const auto refuse = [&](Hint hint) {
        return ErrorExplanation{whole.token,
                                fmt::format("'{}' can't take {} and {}", shader.text(whole.token),
                                            with_article(left.type), with_article(right.type)),
                                std::move(hint)};
    };
    if (!is_numeric(left.type) || !is_numeric(right.type)) {
        if (tok::equalities.contains(symbol) && can_be_compared(left.type, right.type))
            return std::nullopt;
        return refuse({});
    }
    const bool has_float = std::max(left.type.base, right.type.base) >= BaseType::float_;
    const bool has_boolean = std::min(left.type.base, right.type.base) == BaseType::boolean;
    if (symbol == tok::percent && has_float)
        return refuse(Hint("; for floats, write 'mod(x, y)'", function_call_fix(shader, whole, "mod")));
    if (symbol == tok::caret && has_float)
        return refuse(Hint("; for a power, write 'pow(x, y)'", power_fix(shader, whole)));
    if ((symbol == tok::ampersand || symbol == tok::bar) && has_boolean) {
        const std::string logical = fmt::format("{0}{0}", tok::spellings[symbol]);
        return refuse(Hint(fmt::format("; write '{}'", logical),
                           whole.kind == Expression::Kind::binary
                               ? replace_fix(shader, one_token(whole.token), logical)
                               : Fixes()));
    }
    if (tok::orderings.contains(symbol)) {
        if (is_vector(left.type) || is_vector(right.type))
            return refuse(vector_comparison_hint(shader, whole));
        if (has_boolean)
            return refuse(Hint("; write a range as 'a < x && x < b'", chained_comparison_fix(shader, left)));
    }
    if (tok::arithmetic.contains(symbol) && has_boolean)
        return refuse(
            Hint("; convert the bool to a number with 'float(...)'", bool_to_float_fix(shader, whole)));
    constexpr tok::Set of_integers = tok::Set::between(tok::percent, tok::caret);
    if ((of_integers.contains(symbol) && (has_float || has_boolean)) ||
        (has_boolean && left.type.base != right.type.base) ||
        (tok::orderings.contains(symbol) && (is_matrix(left.type) || is_matrix(right.type))))
        return refuse({});
    const Type result =
        binary_type(tok::equalities.contains(symbol) ? tok::minus : symbol, left.type, right.type);
    if (result.base == BaseType::unknown)
        return refuse(size_mismatch_hint(shader, whole));
    return std::nullopt;
}

std::optional<ErrorExplanation> explain_unary_error(const Shader& shader, const Expression& whole) {
    const Expression& operand = shader.operand(whole, 0);
    const Type& type = operand.type;
    const tok::Kind symbol = shader.kind(whole.token);
    const bool is_number = is_numeric(type) && type.base != BaseType::boolean;
    const bool fits = symbol == tok::bang    ? type == Type{BaseType::boolean}
                      : symbol == tok::tilde ? is_number && type.base < BaseType::float_
                                             : is_number;
    if (!fits && type.base != BaseType::unknown)
        return ErrorExplanation{
            whole.token, fmt::format("'{}' can't take {}", shader.text(whole.token), with_article(type))};
    return whole.kind == Expression::Kind::increment ? explain_write_error(shader, operand) : std::nullopt;
}

} // namespace glibview::glsl
