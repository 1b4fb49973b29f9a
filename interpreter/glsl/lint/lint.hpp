#pragma once

#include "glsl/semantics/program.hpp"

namespace glibview::glsl {

/// Reports nonconforming code, likely mistakes, and the few errors that need no driver.
/// The program is not changed.
void lint(const ShaderProgram& program, Diagnostics& diagnostics);

} // namespace glibview::glsl
