#include "glsl/lint/causes/causes.hpp"
#include "glsl/lint/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

std::string advice_for_ordering(tok::Kind symbol, const Type& left, const Type& right) {
    const std::string_view spelling = tok::spellings[symbol];
    return fmt::format(
        "; compare one component, or write 'all({}{}({}, {}))'",
        spelling[0] == '<' ? "lessThan" : "greaterThan", spelling.ends_with('=') ? "Equal" : "",
        is_scalar(left) ? to_string(right) + "(a)" : "a", is_scalar(right) ? to_string(left) + "(b)" : "b");
}

class TypeChecker {
public:
    explicit TypeChecker(const Shader& shader) : shader_(shader) {}

    std::optional<Cause> check(const Expression& expression) const {
        using enum Expression::Kind;
        switch (expression.kind) {
        case call:
        case constructor: return find_call_cause(shader_, expression);
        case member: return check_swizzle(expression);
        case index: return check_index(expression);
        case binary: return check_operator(expression, shader_.kind(expression.token));
        case assignment: return check_assignment(expression);
        default: return std::nullopt;
        }
    }

    /// Against what its place expects.
    std::optional<Cause> check_place(const Expression& value) const {
        if (value.conversion != Conversion::impossible)
            return std::nullopt;
        switch (value.place) {
        case Place::condition: return explain_condition(value);
        case Place::index: return explain_misfit(value, value.expected, "an index is");
        case Place::result:
            return explain_misfit(value, value.expected,
                                  fmt::format("'{}' returns", shader_.functions[value.caller].name));
        case Place::initialiser: {
            const auto variable =
                std::ranges::find(shader_.variables, static_cast<Index>(&value - shader_.expressions.data()),
                                  &Variable::initialiser);
            return explain_misfit(
                value, value.expected,
                fmt::format("'{}' is", variable == shader_.variables.end() ? "" : variable->name));
        }
        default: return std::nullopt;
        }
    }

private:
    const Expression& operand(const Expression& whole, std::size_t i) const {
        return shader_.expressions[whole.operands[i]];
    }

    Cause explain_misfit(const Expression& value, const Type& wanted, std::string_view subject) const {
        const bool lacks_type = value.kind == Expression::Kind::group && is_vector(wanted) &&
                                shader_.kind(operand(value, 0).token) == tok::comma;
        return Cause{value.tokens,
                     fmt::format("{} {}, but this is {}{}", subject,
                                 wanted.base == BaseType::void_ ? "nothing" : with_article(wanted),
                                 with_article(value.type),
                                 lacks_type ? fmt::format("; write '{}' before the '('", to_string(wanted))
                                            : conversion_advice(shader_, value, wanted))};
    }

    Cause explain_condition(const Expression& condition) const {
        if (shader_.kind(condition.token) == tok::equal)
            return Cause{condition.token, "'=' assigns; to compare, write '=='"};
        const bool is_booleans = condition.type.base == BaseType::boolean;
        return Cause{
            condition.tokens,
            fmt::format("a condition must be a bool, but this is {}; {}", with_article(condition.type),
                        is_booleans ? "put it in 'any(...)' or 'all(...)'" : "compare it with something")};
    }

    std::optional<Cause> check_swizzle(const Expression& member) const {
        const Type& owner = operand(member, 0).type;
        const std::string_view letters = shader_.text(member.token);
        if (owner.array_size != 0)
            return Cause{member.token,
                         fmt::format("this is an array; choose an element first, as in '[0].{}'", letters)};
        if (!is_scalar(owner) && !is_vector(owner))
            return std::nullopt;
        for (const std::string_view set : {"xyzw", "rgba", "stpq"}) {
            if (letters.size() > 4 || letters.find_first_not_of(set) != std::string_view::npos)
                continue;
            const std::string_view own = set.substr(0, static_cast<std::size_t>(owner.rows));
            if (const std::size_t wrong = letters.find_first_not_of(own); wrong != std::string_view::npos) {
                return Cause{member.token,
                             fmt::format("{} has no '.{}'{}", with_article(owner), letters[wrong],
                                         is_vector(owner) ? fmt::format(", only '.{}'", own) : "")};
            }
            return std::nullopt;
        }
        return Cause{member.token,
                     fmt::format("{} has no '.{}'; take up to four letters from one of xyzw, rgba and stpq",
                                 with_article(owner), letters)};
    }

    std::optional<Cause> check_index(const Expression& element) const {
        const Type& owner = operand(element, 0).type;
        const Expression& index = operand(element, 1);
        if (is_scalar(owner))
            return Cause{element.token, fmt::format("{} has no elements", with_article(owner))};
        const int size = is_matrix(owner) ? owner.columns : is_vector(owner) ? owner.rows : owner.array_size;
        if (size > 0 && index.value && (*index.value < 0 || *index.value >= size)) {
            return Cause{index.tokens, fmt::format("{} has the elements 0 to {}, not {}", with_article(owner),
                                                   size - 1, *index.value)};
        }
        return std::nullopt;
    }

    std::string advice_for_sizes(const Expression& left, const Expression& right) const {
        if (!is_vector(right.type) || (is_matrix(left.type) && left.type.columns == right.type.rows))
            return "";
        const int wanted = is_matrix(left.type) ? left.type.columns : left.type.rows;
        if (is_matrix(left.type) && right.type.rows < wanted)
            return conversion_advice(shader_, right, {BaseType::float_, wanted});
        const auto shorter = static_cast<std::size_t>(std::min(wanted, right.type.rows));
        return fmt::format("; take the '.{}' of the {}", std::string_view("xyz").substr(0, shorter),
                           to_string(right.type.rows > wanted ? right.type : left.type));
    }

    std::optional<Cause> check_operator(const Expression& whole, tok::Kind symbol) const {
        const Expression& left = operand(whole, 0);
        const Expression& right = operand(whole, 1);
        if (!is_numeric(left.type) || !is_numeric(right.type))
            return std::nullopt;
        const auto refuse = [&](std::string_view advice) {
            return Cause{whole.token, fmt::format("'{}' can't take {} and {}{}", shader_.text(whole.token),
                                                  with_article(left.type), with_article(right.type), advice)};
        };
        const bool has_float = std::max(left.type.base, right.type.base) >= BaseType::float_;
        const bool has_boolean = std::min(left.type.base, right.type.base) == BaseType::boolean;
        if (symbol == tok::percent && has_float)
            return refuse("; for floats, write 'mod(x, y)'");
        if (symbol == tok::caret && has_float)
            return refuse("; for a power, write 'pow(x, y)'");
        if ((symbol == tok::ampersand || symbol == tok::bar) && has_boolean)
            return refuse(fmt::format("; write '{0}{0}'", tok::spellings[symbol]));
        if (tok::orderings.contains(symbol)) {
            if (is_vector(left.type) || is_vector(right.type))
                return refuse(advice_for_ordering(symbol, left.type, right.type));
            if (has_boolean)
                return refuse("; write a range as 'a < x && x < b'");
        }
        if (tok::arithmetic.contains(symbol) && has_boolean)
            return refuse("; make a number of a bool with 'float(...)'");
        const Type result =
            binary_type(tok::equalities.contains(symbol) ? tok::minus : symbol, left.type, right.type);
        if (result.base == BaseType::unknown)
            return refuse(advice_for_sizes(left, right));
        return std::nullopt;
    }

    std::optional<Cause> check_writable(const Expression& target) const {
        if (target.use == none)
            return std::nullopt;
        const Use& use = shader_.uses[target.use];
        const Variable& variable = shader_.variables[use.variable];
        if (variable.storage != Storage::uniform && !variable.is_constant)
            return std::nullopt;
        const std::string_view name = shader_.text(use.token);
        return Cause{use.token, fmt::format("'{}' is {}, which a shader can't change; {}", name,
                                            variable.is_constant ? "const" : "a uniform",
                                            copying_advice(name, variable.type))};
    }

    std::optional<Cause> check_assignment(const Expression& whole) const {
        const Expression& target = operand(whole, 0);
        Expression value = operand(whole, 1);
        if (auto cause = check_writable(target))
            return cause;
        if (const tok::Kind symbol = shader_.kind(whole.token);
            symbol != tok::equal && value.place != Place::assignment) {
            if (auto cause = check_operator(whole, tok::compound_operator(symbol)))
                return cause;
            value.type = binary_type(tok::compound_operator(symbol), target.type, value.type);
            value.conversion = conversion_between(value.type, target.type) > Conversion::implicit
                                   ? Conversion::impossible
                                   : Conversion::none;
        }
        if (value.conversion != Conversion::impossible)
            return std::nullopt;
        return explain_misfit(value, target.type, fmt::format("'{}' is", brief_text(shader_, target)));
    }

    const Shader& shader_;
};

} // namespace

std::optional<Cause> find_type_cause(const Shader& shader, TokenRange range) {
    const TypeChecker checker(shader);
    for (const Expression& expression : shader.expressions) {
        if (!range.contains(expression.token))
            continue;
        if (auto cause = checker.check(expression))
            return cause;
        if (auto cause = checker.check_place(expression))
            return cause;
    }
    return std::nullopt;
}

} // namespace glibview::glsl
