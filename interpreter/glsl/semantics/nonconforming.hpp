#pragma once

#include "glsl/semantics/shader.hpp"

// Code that GLSL 4.10 refuses or leaves undefined. Lint warns of it and lowering corrects it, so both use
// these tests.
namespace glibview::glsl {

/// True for a float literal without a point, such as `1f`.
bool lacks_point(std::string_view literal);

/// True for a swizzle of a scalar, such as `x.xxx`.
bool is_scalar_swizzle(const Shader& shader, const Expression& member);

/// True for a const whose value is not constant, as in `const float k = uScale * 2.;`.
bool is_runtime_const(const Shader& shader, const Variable& variable);

/// True for a number, vector or matrix that is read, and has no initialiser.
bool starts_undefined(const Shader& shader, const Variable& variable);

/// Each input that the shader writes, with the first token that does.
std::map<Index, Index> written_inputs(const Shader& shader);

/// Whether a global copy can take the place of an input that the shader writes.
bool can_be_copied(const Variable& input);

/// The values of `(1., .6, .4)`, which is legal but throws away all but the last. The list is empty for any
/// other expression, and if one of the values writes a variable or calls the user's function.
std::vector<Index> values_in_brackets(const Shader& shader, const Expression& group);

} // namespace glibview::glsl
