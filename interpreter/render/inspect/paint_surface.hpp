#pragma once

#include "render/inspect/replay.hpp"

#include <bit>

namespace glibview {

/// Like glsl::never_ran, a NaN that no arithmetic makes.
constexpr std::uint32_t never_drawn = 0x7FC5A5A6;

inline std::uint32_t first_bits(const glm::vec4& pixel) {
    return std::bit_cast<std::uint32_t>(pixel.x);
}

/// Draws uvec4s in place of a draw's colours.
using Painter = std::function<Status(std::size_t draw, const Target& target)>;

/// The bits that `painter` drew, or else `never_drawn`. A draw that isn't painted only hides what is behind
/// it.
Result<std::vector<glm::vec4>> paint_surface(Inspector& inspector, const Frame& frame, const Surface& surface,
                                             const std::function<bool(std::size_t draw)>& is_painted,
                                             const Painter& painter);

/// Those that can be made.
std::vector<std::size_t> draws_on(const GpuScene& gpu, const Surface& surface);

} // namespace glibview
