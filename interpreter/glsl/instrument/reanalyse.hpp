#pragma once

#include "glsl/semantics/program.hpp"
#include "glsl/semantics/shader.hpp"

namespace glibview::glsl {

/// A copy of a shader's tokens and directives. Its tokens still point at text that `shader` keeps.
Preprocessed copy_tokens(const Shader& shader);

/// Analyses a program again, with other tokens for one stage. Every token keeps its place in the user's
/// files, so messages about the result point there. `program` must outlive the result.
std::shared_ptr<const ShaderProgram> reanalyse(const ShaderProgram& program, scene::Stage stage,
                                               Preprocessed tokens);

} // namespace glibview::glsl
