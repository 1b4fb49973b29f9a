#pragma once

#include "glsl/lower/rewrite.hpp"

namespace glibview::glsl {

/// Turns core GLSL into GLSL ES 3.00, with the stages that ES lacks emulated.
void lower_to_es(const Variant& variant, RewrittenProgram& rewritten);

} // namespace glibview::glsl
