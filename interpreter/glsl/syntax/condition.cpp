#include "base/limits.hpp"
#include "glsl/syntax/macros.hpp"
#include "glsl/syntax/operators.hpp"

namespace glibview::glsl {
namespace {

struct ConditionReader {
    std::span<const Token>& rest;
    bool is_valid = true;

    Token take() { return rest.empty() ? Token() : std::exchange(rest, rest.subspan(1)).front(); }

    int binary(int lowest, int depth) {
        int left = unary(depth);
        while (is_valid && !rest.empty() && precedence(rest.front().kind) >= lowest) {
            const tok::Kind symbol = take().kind;
            left = fold_binary(symbol, left, binary(precedence(symbol) + 1, depth + 1)).value_or(0);
        }
        return left;
    }

    int unary(int depth) {
        const Token token = take();
        std::optional<int> value;
        if (token.is_word()) {
            value = 0;
        } else if (token.kind == tok::number) {
            value = integer_value(token.text);
        } else if (token.kind != tok::end && depth < limits::shader_nesting) {
            const bool is_group = token.kind == tok::left_paren;
            value = is_group ? binary(1, depth + 1) : fold_unary(token.kind, unary(depth + 1));
            if (is_group && take().kind != tok::right_paren)
                value.reset();
        }
        is_valid = is_valid && value;
        return value.value_or(0);
    }
};

} // namespace

std::optional<int> read_integer_expression(std::span<const Token>& tokens) {
    ConditionReader reader{tokens};
    const int value = reader.binary(1, 0);
    return reader.is_valid ? std::optional(value) : std::nullopt;
}

} // namespace glibview::glsl
