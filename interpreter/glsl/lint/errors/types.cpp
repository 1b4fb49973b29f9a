#include "glsl/lint/errors/explain_error.hpp"
#include "glsl/lint/hints.hpp"

#include <fmt/format.h>

#include <algorithm>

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

/// Respells a swizzle such as `.xyza` with the set of its first letter.
Fixes mixed_swizzle_fix(const Shader& shader, Index token, const Type& owner) {
    constexpr std::string_view sets = "xyzwrgbastpq";
    std::string letters(shader.text(token));
    const std::size_t set = sets.find(letters[0]) / 4 * 4;
    for (char& letter : letters) {
        // OpenGL calls the third texture coordinate r, where GLSL says p.
        const std::size_t found = sets.find(letter == 'r' && set == sets.find('s') ? 'p' : letter);
        if (letters.size() > 4 || found == std::string_view::npos ||
            static_cast<int>(found % 4) >= owner.rows)
            return {};
        letter = sets[set + found % 4];
    }
    return replace_fix(shader, one_token(token), letters);
}

class TypeChecker {
public:
    explicit TypeChecker(const Shader& shader) : shader_(shader) {}

    std::optional<ErrorExplanation> check(const Expression& expression) const {
        using enum Expression::Kind;
        switch (expression.kind) {
        case call:
        case constructor: return explain_call_error(shader_, expression);
        case member: return check_swizzle(expression);
        case index: return check_index(expression);
        case binary: return check_operator(expression, shader_.kind(expression.token));
        case assignment: return check_assignment(expression);
        default: return std::nullopt;
        }
    }

    /// Checks a value against the type that its context requires.
    std::optional<ErrorExplanation> check_place(const Expression& value) const {
        if (value.conversion != Conversion::impossible)
            return std::nullopt;
        switch (value.context) {
        case ValueContext::condition: return explain_condition(value);
        case ValueContext::index: return explain_misfit(value, value.expected, "an index is");
        case ValueContext::result:
            return explain_misfit(value, value.expected,
                                  fmt::format("'{}' returns", shader_.functions[value.caller].name));
        case ValueContext::initialiser: {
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

    ErrorExplanation explain_misfit(const Expression& value, const Type& wanted,
                                    std::string_view subject) const {
        const bool lacks_type = value.kind == Expression::Kind::group && is_vector(wanted) &&
                                shader_.kind(operand(value, 0).token) == tok::comma;
        return ErrorExplanation{value.tokens,
                                fmt::format("{} {}, but this is {}", subject,
                                            wanted.base == BaseType::void_ ? "nothing" : with_article(wanted),
                                            with_article(value.type)),
                                lacks_type
                                    ? Hint(fmt::format("; write '{}' before the '('", to_string(wanted)),
                                           prepend_fix(shader_, value.tokens.begin, to_string(wanted)))
                                    : conversion_hint(shader_, value, wanted)};
    }

    ErrorExplanation explain_condition(const Expression& condition) const {
        if (shader_.kind(condition.token) == tok::equal)
            return ErrorExplanation{condition.token, "'=' assigns; to compare, write '=='",
                                    replace_fix(shader_, one_token(condition.token), "==")};
        const auto rewritten = [&](const std::string& pattern) {
            return pattern_fix(shader_, condition.tokens, pattern, condition.tokens);
        };
        Hint hint("; compare it with something");
        if (condition.type.base == BaseType::boolean) {
            hint = Hint("; put it in 'any(...)' or 'all(...)'", rewritten("any({0})"));
            std::ranges::move(rewritten("all({0})"), std::back_inserter(hint.fixes));
        } else if (is_scalar(condition.type)) {
            const BaseType base = condition.type.base;
            hint.fixes = rewritten(std::string(needs_brackets(condition) ? "({0})" : "{0}") + " != 0" +
                                   (base == BaseType::integer            ? ""
                                    : base == BaseType::unsigned_integer ? "u"
                                                                         : "."));
        }
        return ErrorExplanation{condition.tokens,
                                "a condition must be a bool, but this is " + with_article(condition.type),
                                hint};
    }

    std::optional<ErrorExplanation> check_swizzle(const Expression& member) const {
        const Type& owner = operand(member, 0).type;
        const std::string_view letters = shader_.text(member.token);
        if (owner.array_size != 0)
            return ErrorExplanation{
                member.token,
                fmt::format("this is an array; choose an element first, as in '[0].{}'", letters),
                prepend_fix(shader_, member.token - 1, "[0]")};
        if (!is_scalar(owner) && !is_vector(owner))
            return std::nullopt;
        for (const std::string_view set : {"xyzw", "rgba", "stpq"}) {
            if (letters.size() > 4 || letters.find_first_not_of(set) != std::string_view::npos)
                continue;
            const std::string_view own = set.substr(0, static_cast<std::size_t>(owner.rows));
            if (const std::size_t wrong = letters.find_first_not_of(own); wrong != std::string_view::npos) {
                return ErrorExplanation{
                    member.token, fmt::format("{} has no '.{}'{}", with_article(owner), letters[wrong],
                                              is_vector(owner) ? fmt::format(", only '.{}'", own) : "")};
            }
            return std::nullopt;
        }
        return ErrorExplanation{
            member.token,
            fmt::format("{} has no '.{}'; take up to four letters from one of xyzw, rgba and stpq",
                        with_article(owner), letters),
            mixed_swizzle_fix(shader_, member.token, owner)};
    }

    std::optional<ErrorExplanation> check_index(const Expression& element) const {
        const Type& owner = operand(element, 0).type;
        const Expression& index = operand(element, 1);
        if (is_scalar(owner))
            return ErrorExplanation{element.token, fmt::format("{} has no elements", with_article(owner))};
        const int size = is_matrix(owner) ? owner.columns : is_vector(owner) ? owner.rows : owner.array_size;
        if (size > 0 && index.value && (*index.value < 0 || *index.value >= size)) {
            return ErrorExplanation{index.tokens, fmt::format("{} has the elements 0 to {}, not {}",
                                                              with_article(owner), size - 1, *index.value)};
        }
        return std::nullopt;
    }

    Hint size_mismatch_hint(const Expression& whole) const {
        const Expression& left = operand(whole, 0);
        const Expression& right = operand(whole, 1);
        if (!is_vector(right.type) || (is_matrix(left.type) && left.type.columns == right.type.rows))
            return {};
        const int wanted = is_matrix(left.type) ? left.type.columns : left.type.rows;
        if (is_matrix(left.type) && right.type.rows < wanted)
            return conversion_hint(shader_, right, {BaseType::float_, wanted});
        const int shorter = std::min(wanted, right.type.rows);
        const Expression& longer = right.type.rows > wanted ? right : left;
        return Hint(fmt::format("; take the '.{}' of the {}",
                                std::string_view("xyz").substr(0, static_cast<std::size_t>(shorter)),
                                to_string(longer.type)),
                    wanted == right.type.rows ? Fixes() : swizzle_fix(shader_, longer, shorter));
    }

    std::optional<ErrorExplanation> check_operator(const Expression& whole, tok::Kind symbol) const {
        const Expression& left = operand(whole, 0);
        const Expression& right = operand(whole, 1);
        if (!is_numeric(left.type) || !is_numeric(right.type))
            return std::nullopt;
        const auto refuse = [&](Hint hint) {
            return ErrorExplanation{whole.token,
                                    fmt::format("'{}' can't take {} and {}", shader_.text(whole.token),
                                                with_article(left.type), with_article(right.type)),
                                    std::move(hint)};
        };
        const bool has_float = std::max(left.type.base, right.type.base) >= BaseType::float_;
        const bool has_boolean = std::min(left.type.base, right.type.base) == BaseType::boolean;
        if (symbol == tok::percent && has_float)
            return refuse(Hint("; for floats, write 'mod(x, y)'", function_call_fix(shader_, whole, "mod")));
        if (symbol == tok::caret && has_float)
            return refuse(Hint("; for a power, write 'pow(x, y)'", power_fix(shader_, whole)));
        if ((symbol == tok::ampersand || symbol == tok::bar) && has_boolean) {
            const std::string logical = fmt::format("{0}{0}", tok::spellings[symbol]);
            return refuse(Hint(fmt::format("; write '{}'", logical),
                               whole.kind == Expression::Kind::binary
                                   ? replace_fix(shader_, one_token(whole.token), logical)
                                   : Fixes()));
        }
        if (tok::orderings.contains(symbol)) {
            if (is_vector(left.type) || is_vector(right.type))
                return refuse(vector_comparison_hint(shader_, whole));
            if (has_boolean)
                return refuse(
                    Hint("; write a range as 'a < x && x < b'", chained_comparison_fix(shader_, left)));
        }
        if (tok::arithmetic.contains(symbol) && has_boolean)
            return refuse(
                Hint("; convert the bool to a number with 'float(...)'", bool_to_float_fix(shader_, whole)));
        const Type result =
            binary_type(tok::equalities.contains(symbol) ? tok::minus : symbol, left.type, right.type);
        if (result.base == BaseType::unknown)
            return refuse(size_mismatch_hint(whole));
        return std::nullopt;
    }

    std::optional<ErrorExplanation> check_writable(const Expression& target) const {
        if (target.use == none)
            return std::nullopt;
        const VariableUse& use = shader_.uses[target.use];
        const Variable& variable = shader_.variables[use.variable];
        if (variable.storage != Storage::uniform && !variable.is_constant)
            return std::nullopt;
        const std::string_view name = shader_.text(use.token);
        return ErrorExplanation{use.token,
                                fmt::format("'{}' is {}, which a shader can't change", name,
                                            variable.is_constant ? "const" : "a uniform"),
                                copy_hint(shader_, variable, use.token)};
    }

    std::optional<ErrorExplanation> check_assignment(const Expression& whole) const {
        const Expression& target = operand(whole, 0);
        Expression value = operand(whole, 1);
        if (auto explanation = check_writable(target))
            return explanation;
        if (const tok::Kind symbol = shader_.kind(whole.token);
            symbol != tok::equal && value.context != ValueContext::assignment) {
            if (auto explanation = check_operator(whole, tok::compound_operator(symbol)))
                return explanation;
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

std::optional<ErrorExplanation> explain_type_error(const Shader& shader, TokenRange range) {
    const TypeChecker checker(shader);
    for (const Expression& expression : shader.expressions) {
        if (!range.contains(expression.token))
            continue;
        if (auto explanation = checker.check(expression))
            return explanation;
        if (auto explanation = checker.check_place(expression))
            return explanation;
    }
    return std::nullopt;
}

} // namespace glibview::glsl
