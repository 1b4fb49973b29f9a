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

/// A `discard` first asks `spare_function`.
void spare_discard(const Shader& shader, const Statement& discard, Edits& edits);

/// Defines `told_function` to give these uvec4s, and has a fragment stage draw them.
void tell(Stage stage, std::span<const std::string> texels, Edits& edits);

/// Defines them all, and what the shader tells.
void define_taps(const Plan& plan, Purpose purpose, Edits& edits);

} // namespace glibview::glsl
