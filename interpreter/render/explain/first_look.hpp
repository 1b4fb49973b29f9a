#pragma once

#include "render/renderer.hpp"

#include <set>

// What can be told of a frame at next to no cost, and so whether it is worth explaining.
namespace glibview {

glm::vec3 background_of(const GpuScene& gpu, const Frame& frame);

bool is_black_at(std::span<const std::uint8_t> pixels, std::size_t red);
/// Enough for black to be seen against it.
bool is_light(glm::vec3 background);

/// Whether the frame's picture has only black and the background, or is all one colour, but for any axes. It
/// stops at the first sign of more.
bool looks_empty(std::span<const std::uint8_t> pixels, std::size_t channels, const GpuScene& gpu,
                 const Frame& frame);

/// Those that have a shape in the window.
std::set<std::size_t> programs_in_window(const GpuScene& gpu);

/// draw_scene(), which also returns the Programs that are the last to change some pixel, and leave it other
/// than black.
Result<std::set<std::size_t>> draw_and_sight(GpuScene& gpu, const Frame& frame, Canvas& canvas);

} // namespace glibview
