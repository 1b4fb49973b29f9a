#pragma once

#include "glsl/semantics/tool_inputs.hpp"
#include "glsl/syntax/preprocessor.hpp"

namespace glibview::glsl {

/// Reads #iChannel0, #iUniform and the other directives of VS Code's Shader Toy extension.
ToolInputs read_vscode_directives(const Preprocessed& shader, Diagnostics& diagnostics);

} // namespace glibview::glsl
