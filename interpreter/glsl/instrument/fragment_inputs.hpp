#pragma once

#include "glsl/lower/rewrite.hpp"

// A fragment can't be repeated by drawing its shape again at other pixels, since the inputs would change. So
// one program captures the exact bits of the inputs at the real pixel. A second program has uniforms in
// place of its inputs, and fills a rectangle with replicas of the fragment.
//
// Derivatives, and the choice of a mipmap, compare the four pixels of a 2 x 2 quad. Where a shader has those,
// the inputs of all four are captured, and each replica takes a whole quad. The four are called lanes. Lane 0
// is at the lower left, lane 1 is to its right, and lane 2 is above it.
//
// Both functions here edit a program that has been lowered, so they see only plain core GLSL.
namespace glibview::glsl {

inline constexpr int quad_lanes = 4;
inline constexpr std::size_t input_page_texels = 4;

/// The captured words start with 1 more than the number of the lane, and then the value of `part_uniform`.
namespace input_word {
inline constexpr std::size_t lane = 0, part = 1, first_input = 3;
} // namespace input_word

inline constexpr const char* input_page_uniform = "glv_debug_page";
/// When capturing, the lane whose inputs are wanted, or -1 for the pixel's own. In a replica, the lane of
/// the fragment in question.
inline constexpr const char* lane_uniform = "glv_debug_lane";
/// An ivec2 that tells the draw calls of one shape apart.
inline constexpr const char* part_uniform = "glv_debug_part";

/// An array of uvec4: all the pages of lane 0, then those of lane 1, and so on.
inline constexpr const char* inputs_uniform = "glv_debug_inputs";
/// 1 if each replica takes a quad, and 0 if it takes a pixel.
inline constexpr const char* quads_uniform = "glv_debug_quads";
/// The replicas are numbered row after row, from the lower left.
inline constexpr int replicas_in_a_row = 32;

/// Makes the fragment stage output one page of its inputs. Returns the number of pages.
std::size_t capture_fragment_inputs(RewrittenProgram& lowered);

/// Makes the fragment stage take captured inputs, and replaces the earlier stages by one that covers the
/// viewport when three vertices are drawn.
void replicate_fragment(RewrittenProgram& lowered);

} // namespace glibview::glsl
