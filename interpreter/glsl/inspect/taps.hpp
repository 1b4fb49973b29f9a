#pragma once

#include "glsl/inspect/instrument.hpp"
#include "glsl/lower/edits.hpp"

// The GLSL functions that an instrumented shader calls. They stand ahead of the user's text, where none of
// its names or macros can hide what they use.
namespace glibview::glsl {

/// The name of the GLSL function that records a watch's value and returns it.
std::string tap_function(Index watch);
std::string counter_function(Index counter);

/// The GLSL function that is called at a `discard`, and returns whether to keep the fragment after all.
constexpr const char* keep_discarded_function = "glv_keep_discarded";
/// A bool that holds a condition while what it assigned is recorded.
constexpr const char* held_condition = "glv_condition";

/// Makes a `discard` call `keep_discarded_function` first.
void intercept_discard(const Shader& shader, const Statement& discard, TokenEdits& edits);

/// Defines `debug_output_function` to return these uvec4s. A fragment stage also draws them.
void emit_debug_outputs(scene::Stage stage, std::span<const std::string> texels, TokenEdits& edits);

/// Defines every tap and counter function of a plan, and the shader's debug output.
void define_taps(const InstrumentationPlan& plan, InstrumentMode mode, TokenEdits& edits);

/// Decides what to watch in a shader, and puts calls of taps.hpp's functions into it. No expression
/// of the user's is evaluated twice, and no loop's clauses change. `input_vertices` is the size of a
/// tessellation or geometry stage's input arrays.
InstrumentationPlan place_taps(const Shader& shader, int input_vertices, TokenEdits& edits);

} // namespace glibview::glsl
