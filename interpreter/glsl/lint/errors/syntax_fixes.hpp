#pragma once

#include "glsl/lint/fixes.hpp"

// Fixes for code that didn't parse. There is no tree for such code, so these read its tokens.
namespace glibview::glsl {

/// Adds the symbol that the parser expected after a token.
Fixes missing_symbol_fix(const Shader& shader, Index after, tok::Kind symbol);

/// Removes the first ';' of `if (...); { ... } else`.
Fixes lone_else_fix(const Shader& shader, Index else_token);

/// Turns `(float)x` into `float(x)`. `operand` is the first token after the cast.
Fixes cast_fix(const Shader& shader, Index operand);

/// Turns `a ** b` into `pow(a, b)`.
Fixes double_star_fix(const Shader& shader, Index second_star);

/// Turns the parameter `float& x` into `inout float x`.
Fixes reference_fix(const Shader& shader, Index ampersand);

/// Turns `color = {1., 0., 0.}` into `color = vec3(1., 0., 0.)`.
Fixes assigned_list_fix(const Shader& shader, Index brace);

/// Turns the two commas of `for (a, b, c)` into semicolons.
Fixes for_commas_fix(const Shader& shader, Index for_token);

/// Turns `vec2 st(0., 1.);` into `vec2 st = vec2(0., 1.);`.
Fixes direct_initialiser_fix(const Shader& shader, Index name);

/// Points to the #define of the macro that made `token`. If the token is a ';' that ends the macro, or a '='
/// that starts it, the fix removes it there.
Hint macro_definition_hint(const Shader& shader, Index token);

} // namespace glibview::glsl
