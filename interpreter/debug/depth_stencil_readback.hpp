#pragma once

#include "debug/inspector_state.hpp"

// Readback of depths and stencils. WebGL can read neither, so shaders turn them into colours first.
namespace glibview::debug {

/// Reads the depth of a pixel of the bound ScratchFramebuffer.
float read_depth(Inspector& inspector, glm::ivec2 pixel);

/// Writes `bits` into each component of the bound ScratchFramebuffer, wherever its stencil is 0. The
/// framebuffer must hold uvec4s.
void fill_outside_stencil(Inspector& inspector, glm::ivec2 size, std::uint32_t bits);

} // namespace glibview::debug
