#pragma once

#include "glsl/lint/fixes.hpp"

// Phrases and hints that several messages share.
namespace glibview::glsl {

/// Returns a type's name with its article, such as "a vec3" or "an int".
std::string with_article(const Type& type);

/// An expression as the user wrote it, or "..." unless it is short and on one line.
std::string_view brief_text(const Shader& shader, const Expression& expression);

/// Says how to convert `value` to the `wanted` type, as in "; write 'vec4(color, 1.)'". The hint is empty if
/// there is no simple way.
Hint conversion_hint(const Shader& shader, const Expression& value, const Type& wanted);

/// Keeps the first `count` components of a vector, as in `v.xyz`.
Fixes swizzle_fix(const Shader& shader, const Expression& vector, int count);

/// Tells the user to change a copy of a read-only variable, which is written at `token`.
Hint copy_hint(const Shader& shader, const Variable& variable, Index token);

/// True if an operator that is put next to the expression could bind to only a part of it.
bool needs_brackets(const Expression& expression);

} // namespace glibview::glsl
