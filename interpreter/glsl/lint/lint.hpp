#pragma once

#include "glsl/semantics/program.hpp"

namespace glibview::glsl {

/// Reports nonconforming code, likely mistakes, and the few errors that need no driver.
/// The program is not changed.
void lint(const ShaderProgram& program, Diagnostics& diagnostics);

/// Reports each "?????" that an assignment's starter has left for the student. Returns whether there is one.
bool report_blanks(const Shader& shader, Diagnostics& diagnostics);

} // namespace glibview::glsl
