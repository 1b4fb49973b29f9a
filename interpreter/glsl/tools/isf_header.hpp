#pragma once

#include "base/diagnostics.hpp"
#include "glsl/semantics/tool_inputs.hpp"

namespace glibview::glsl {

/// Reads the JSON comment that starts a shader in the Interactive Shader Format, of version 1 or 2. Returns
/// nothing if the shader has no such comment. `faults` gets at most one error.
std::optional<ToolInputs> read_isf_header(const Source& shader, Diagnostics& faults);

} // namespace glibview::glsl
