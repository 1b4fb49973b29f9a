#pragma once

#include "render/renderer.hpp"

#include <set>

// Cheap tests of whether a frame is blank.
// They decide whether the costly explanation in explain.hpp is worth running.
namespace glibview::debug {

glm::vec3 background_of(const render::GpuScene& gpu, const render::FrameParams& frame);

bool is_black_at(std::span<const std::uint8_t> pixels, std::size_t red);
/// Whether a background is light enough for black to be seen against it.
bool is_light(glm::vec3 background);

/// Whether the frame's picture has only black and the background, or is all one colour. The axes don't count.
/// It returns as soon as it finds anything else.
bool looks_empty(std::span<const std::uint8_t> pixels, std::size_t channels, const render::GpuScene& gpu,
                 const render::FrameParams& frame);

/// The Programs that draw a shape into the window.
std::set<std::size_t> programs_in_window(const render::GpuScene& gpu);

/// Calls draw_scene(), and returns the Programs that are sure to be visible: each is the last to change some
/// pixel, and leaves it other than black.
Result<std::set<std::size_t>> draw_with_coverage(render::GpuScene& gpu, const render::FrameParams& frame,
                                                 render::Canvas& canvas);

} // namespace glibview::debug
