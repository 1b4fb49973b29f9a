#pragma once

#include "debug/inspector_state.hpp"

#include <bit>

namespace glibview::debug {

/// Marks a pixel that no inspected draw reached. It is a NaN that no arithmetic makes.
constexpr std::uint32_t never_drawn_bits = 0x7FC5A5A6;

inline std::uint32_t first_bits(const glm::vec4& pixel) {
    return std::bit_cast<std::uint32_t>(pixel.x);
}

/// Draws one shape with debug values, as uvec4s, in place of its colours.
using DebugDrawCallback = std::function<Status(std::size_t draw, const render::DrawTarget& target)>;

/// Replays the frame, and reads back the bits that `draw_values` drew at each pixel, or `never_drawn_bits`. A
/// draw for which `writes_values` is false only occludes what is behind it.
Result<std::vector<glm::vec4>> draw_debug_values(Inspector& inspector, const render::FrameParams& frame,
                                                 const Surface& surface,
                                                 const std::function<bool(std::size_t draw)>& writes_values,
                                                 const DebugDrawCallback& draw_values);

/// The draws on a surface, without those whose program or mesh failed.
std::vector<std::size_t> draws_on(const render::GpuScene& gpu, const Surface& surface);

} // namespace glibview::debug
