#pragma once

#include "render/inspect/replay.hpp"

// WebGL reads back neither depths nor stencils, so shaders turn them into colours.
namespace glibview {

/// Of a pixel of the bound Scratch.
float read_depth(Inspector& inspector, glm::ivec2 pixel);

/// Writes `bits` into each component of the bound Scratch, of uvec4s, where its stencil is 0.
void fill_outside_stencil(Inspector& inspector, glm::ivec2 size, std::uint32_t bits);

} // namespace glibview
