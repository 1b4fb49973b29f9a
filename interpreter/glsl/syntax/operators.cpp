#include "glsl/syntax/operators.hpp"

#include <charconv>

namespace glibview::glsl {

int precedence(tok::Kind symbol) {
    static constexpr auto levels = std::to_array<tok::Set>({{tok::or_or},
                                                            {tok::xor_xor},
                                                            {tok::and_and},
                                                            {tok::bar},
                                                            {tok::caret},
                                                            {tok::ampersand},
                                                            tok::equalities,
                                                            tok::orderings,
                                                            tok::shifts,
                                                            {tok::plus, tok::minus},
                                                            {tok::star, tok::slash, tok::percent}});
    int level = static_cast<int>(levels.size());
    while (level > 0 && !levels[level - 1].contains(symbol))
        --level;
    return level;
}

std::optional<int> integer_value(std::string_view literal) {
    if (literal.ends_with('u') || literal.ends_with('U'))
        literal.remove_suffix(1);
    int base = literal.starts_with('0') ? 8 : 10;
    if (literal.starts_with("0x") || literal.starts_with("0X")) {
        literal.remove_prefix(2);
        base = 16;
    }
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(literal.data(), literal.data() + literal.size(), value, base);
    if (error != std::errc() || end != literal.data() + literal.size())
        return std::nullopt;
    return static_cast<int>(value);
}

std::optional<int> fold_unary(tok::Kind symbol, int operand) {
    switch (symbol) {
    case tok::plus:
    case tok::minus: return fold_binary(symbol, 0, operand);
    case tok::bang: return operand == 0;
    case tok::tilde: return ~operand;
    default: return std::nullopt;
    }
}

std::optional<int> fold_binary(tok::Kind symbol, std::int64_t a, std::int64_t b) {
    const auto wrapped = [](std::int64_t wide) { return std::optional(static_cast<int>(wide)); };
    switch (symbol) {
    case tok::or_or: return a != 0 || b != 0;
    case tok::xor_xor: return (a != 0) != (b != 0);
    case tok::and_and: return a != 0 && b != 0;
    case tok::equal_equal: return a == b;
    case tok::not_equal: return a != b;
    case tok::less: return a < b;
    case tok::greater: return a > b;
    case tok::less_equal: return a <= b;
    case tok::greater_equal: return a >= b;
    case tok::bar: return wrapped(a | b);
    case tok::caret: return wrapped(a ^ b);
    case tok::ampersand: return wrapped(a & b);
    case tok::shift_left: return wrapped(a << (b & 31));
    case tok::shift_right: return wrapped(a >> (b & 31));
    case tok::plus: return wrapped(a + b);
    case tok::minus: return wrapped(a - b);
    case tok::star: return wrapped(a * b);
    case tok::slash: return b == 0 ? std::nullopt : wrapped(a / b);
    case tok::percent: return b == 0 ? std::nullopt : wrapped(a % b);
    default: return std::nullopt;
    }
}

} // namespace glibview::glsl
