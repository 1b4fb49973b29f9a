#pragma once

#include "glsl/inspect/instrument.hpp"
#include "glsl/lower/edits.hpp"

// The GLSL functions that an instrumented shader calls. They stand ahead of the user's text, where none of
// its names or macros can hide what they use.
namespace glibview::glsl {

/// Takes a watch's value, and returns it.
std::string tap_function(Index watch);
std::string counter_function(Index counter);

/// Called at a `discard`: whether to draw the fragment after all.
constexpr const char* spare_function = "glv_spare";
/// A bool that holds a condition while what it assigned is recorded.
constexpr const char* held_condition = "glv_condition";

/// Defines them all, and the shader's outputs.
void define_taps(const Plan& plan, Purpose purpose, Edits& edits);

} // namespace glibview::glsl
