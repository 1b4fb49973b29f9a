#pragma once

#include "glsl/inspect/plan.hpp"
#include "glsl/lower/edits.hpp"

namespace glibview::glsl {

/// Decides what to watch in a shader, and puts calls of taps.hpp's functions into it. No expression
/// of the user's is evaluated twice, and no loop's clauses change. `input_vertices` is the size of a
/// tessellation or geometry stage's input arrays.
Plan place_taps(const Shader& shader, int input_vertices, Edits& edits);

} // namespace glibview::glsl
