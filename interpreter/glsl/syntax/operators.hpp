#pragma once

#include "glsl/syntax/token.hpp"

#include <optional>

// Precedence and integer arithmetic, which #if and the language share.
namespace glibview::glsl {

/// From 1 for || upwards; 0 for what is no binary operator.
int precedence(tok::Kind symbol);

/// Of a decimal, octal or hexadecimal literal.
std::optional<int> integer_value(std::string_view literal);

/// Overflow wraps round. Nothing for another operator, or a division by zero.
std::optional<int> fold_unary(tok::Kind symbol, int operand);
std::optional<int> fold_binary(tok::Kind symbol, std::int64_t a, std::int64_t b);

} // namespace glibview::glsl
