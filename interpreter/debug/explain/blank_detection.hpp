#pragma once

#include "debug/inspector.hpp"

#include <set>

// Cheap tests of whether a frame is blank.
// They decide whether the costly explanation in explain.hpp is worth running.
namespace glibview::debug {

glm::vec3 background_of(const render::GpuScene& gpu, const render::FrameParams& frame);

bool is_black_at(std::span<const std::uint8_t> pixels, std::size_t red);
/// Whether a background is light enough for black to be seen against it.
bool is_light(glm::vec3 background);

/// How much a picture shows, in increasing order. A blank one has only black and the background.
enum class FrameContent { blank, one_color, detail };

/// The one test of whether a frame's picture is empty. The axes don't count. It returns as soon as it finds
/// detail.
FrameContent classify_pixels(std::span<const std::uint8_t> pixels, std::size_t channels,
                             const render::GpuScene& gpu, const render::FrameParams& frame);

/// Replays a frame, and classifies its picture.
Result<FrameContent> classify_replay(Inspector& inspector, const render::FrameParams& frame);

/// The Programs that draw a shape into the window.
std::set<std::size_t> programs_in_window(const render::GpuScene& gpu);

/// Calls draw_scene(), and returns the Programs that are sure to be visible: each is the last to change some
/// pixel, and leaves it other than black.
Result<std::set<std::size_t>> draw_with_coverage(render::GpuScene& gpu, const render::FrameParams& frame,
                                                 render::Canvas& canvas);

} // namespace glibview::debug
