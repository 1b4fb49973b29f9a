#pragma once

#include "glsl/inspect/plan.hpp"
#include "glsl/lower/edits.hpp"

namespace glibview::glsl {

/// Decides what to watch in a fragment shader, and puts calls of taps.hpp's functions into it. No expression
/// of the user's is evaluated twice, and no loop's clauses change.
Plan place_taps(const Shader& shader, Edits& edits);

} // namespace glibview::glsl
