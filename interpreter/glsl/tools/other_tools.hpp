#pragma once

#include "base/diagnostics.hpp"
#include "glsl/semantics/preamble.hpp"
#include "glsl/semantics/tool_inputs.hpp"
#include "glsl/syntax/preprocessor.hpp"

// Reads what other shader tools keep beside the GLSL: ISF headers, the stock varyings of glslCanvas, and the
// directives of VS Code.
namespace glibview::glsl {

/// Reads the JSON comment that starts a shader in the Interactive Shader Format, of version 1 or 2. Returns
/// nothing if the shader has no such comment. `errors` gets at most one error.
std::optional<ToolInputs> read_isf_header(const Source& shader, Diagnostics& errors);

/// glslCanvas, glslViewer and KodeLife have a stock vertex shader, which passes on v_texcoord, v_position,
/// v_normal and v_color, alone or in a block. Returns the code that makes glibview's own vertex shader pass
/// on those that `fragment` declares, or nothing if it declares none.
std::optional<Preamble> canvas_varying_code(const Shader& fragment);

/// Reads #iChannel0, #iUniform and the other directives of VS Code's Shader Toy extension.
ToolInputs read_vscode_directives(const Preprocessed& shader, Diagnostics& diagnostics);

} // namespace glibview::glsl
