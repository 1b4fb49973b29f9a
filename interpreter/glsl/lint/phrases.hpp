#pragma once

#include "glsl/semantics/shader.hpp"

// Parts of messages.
namespace glibview::glsl {

/// "a vec3", "an int".
std::string with_article(const Type& type);

/// An expression as the user wrote it, or "..." unless it is short and on one line.
std::string_view brief_text(const Shader& shader, const Expression& expression);

/// What would make a `wanted` of `value`, as "; write 'vec4(color, 1.)'". Empty if nothing simple would.
std::string conversion_advice(const Shader& shader, const Expression& value, const Type& wanted);

/// What to do in place of changing a variable that can't be changed.
std::string copying_advice(std::string_view name, const Type& type);

} // namespace glibview::glsl
