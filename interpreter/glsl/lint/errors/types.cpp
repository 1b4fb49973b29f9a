#include "glsl/lint/errors/explain_error.hpp"
#include "glsl/lint/hints.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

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
        case unary:
        case increment: return explain_unary_error(shader_, expression);
        case binary: return explain_operator_error(shader_, expression, shader_.kind(expression.token));
        case ternary: return check_branches(expression);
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
        case ValueContext::element:
            if (shader_.expressions[value.parent].kind == Expression::Kind::ternary)
                return std::nullopt;
            return explain_misfit(value, value.expected, "the element here is");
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
        if (owner.base == BaseType::unknown || structure_of(owner))
            return std::nullopt;
        if (!is_scalar(owner) && !is_vector(owner))
            return ErrorExplanation{member.token,
                                    fmt::format("{} has no '.{}'", with_article(owner), letters)};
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
        if (is_scalar(owner) || (owner.array_size == 0 && owner.base >= BaseType::opaque))
            return ErrorExplanation{element.token, fmt::format("{} has no elements", with_article(owner))};
        const int size = is_matrix(owner) ? owner.columns : is_vector(owner) ? owner.rows : owner.array_size;
        if (size > 0 && index.value && (*index.value < 0 || *index.value >= size)) {
            return ErrorExplanation{index.tokens, fmt::format("{} has the elements 0 to {}, not {}",
                                                              with_article(owner), size - 1, *index.value)};
        }
        return std::nullopt;
    }

    std::optional<ErrorExplanation> check_branches(const Expression& choice) const {
        const Type& yes = operand(choice, 1).type;
        const Type& no = operand(choice, 2).type;
        if (std::min(conversion_between(yes, no), conversion_between(no, yes)) <= Conversion::implicit)
            return std::nullopt;
        return ErrorExplanation{choice.token,
                                fmt::format("both values after '?' must have one type, not {} and {}",
                                            with_article(yes), with_article(no))};
    }

    std::optional<ErrorExplanation> check_assignment(const Expression& whole) const {
        const Expression& target = operand(whole, 0);
        Expression value = operand(whole, 1);
        if (auto explanation = explain_write_error(shader_, target))
            return explanation;
        if (const tok::Kind symbol = shader_.kind(whole.token);
            symbol != tok::equal && value.context != ValueContext::assignment) {
            if (auto explanation = explain_operator_error(shader_, whole, tok::compound_operator(symbol)))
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

std::optional<ErrorExplanation> explain_type_error(const Shader& shader, const Expression& expression) {
    const TypeChecker checker(shader);
    const auto explanation = checker.check(expression);
    return explanation ? explanation : checker.check_place(expression);
}

} // namespace glibview::glsl
