#pragma once

#include "glsl/semantics/shader.hpp"

// Code that GLSL 4.10 refuses or leaves undefined. Lint warns of it and lowering mends it, so both ask here.
namespace glibview::glsl {

/// `1f`
bool lacks_point(std::string_view literal);

/// `x.xxx`, of a scalar.
bool is_scalar_swizzle(const Shader& shader, const Expression& member);

/// `const float k = uScale * 2.;`
bool is_runtime_const(const Shader& shader, const Variable& variable);

/// A number, vector or matrix that is read, and has no initialiser.
bool starts_undefined(const Shader& shader, const Variable& variable);

/// Each input that the shader writes, with the first token that does.
std::map<Index, Index> written_inputs(const Shader& shader);

/// Whether a copy can take such an input's place.
bool can_be_copied(const Variable& input);

} // namespace glibview::glsl
