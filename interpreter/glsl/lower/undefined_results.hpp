#pragma once

#include "glsl/flow/hazards.hpp"
#include "glsl/lower/edits.hpp"

namespace glibview::glsl {

/// Gives every number of the variable or result that a hazard leaves unset the value of the GLSL `number`.
/// The code is added where the value becomes undefined, and runs only if the GLSL `condition` is empty or
/// true. Code that is added later has the last word.
void fill_unset_value(const Shader& shader, const Hazard& hazard, std::string_view condition,
                      std::string_view number, TokenEdits& edits);

} // namespace glibview::glsl
