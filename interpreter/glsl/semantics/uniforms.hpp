#pragma once

#include "glsl/semantics/program.hpp"

namespace glibview::glsl {

/// The user's uniforms of all stages, each once, in the order of their first declarations.
std::vector<Uniform> list_uniforms(const Program& program);

} // namespace glibview::glsl
