#pragma once

#include "glsl/syntax/token.hpp"

#include <optional>

// Precedence and integer arithmetic, which #if and the language share.
namespace glibview::glsl {

/// The precedence of a binary operator, from 1 for || upwards. Any other token has 0.
int precedence(tok::Kind symbol);

/// The value of a decimal, octal or hexadecimal literal.
std::optional<int> integer_value(std::string_view literal);

/// Constant folding, in which overflow wraps round. The result is empty for an unknown operator or a division
/// by zero.
std::optional<int> fold_unary(tok::Kind symbol, int operand);
std::optional<int> fold_binary(tok::Kind symbol, std::int64_t a, std::int64_t b);

} // namespace glibview::glsl
