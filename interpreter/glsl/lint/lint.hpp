#pragma once

#include "glsl/semantics/program.hpp"

namespace glibview::glsl {

/// Reports what is tolerated, what is likely a mistake, and the few errors that need no driver. It changes
/// nothing.
void lint(const Program& program, Diagnostics& diagnostics);

} // namespace glibview::glsl
