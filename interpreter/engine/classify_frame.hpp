#pragma once

#include "render/renderer.hpp"

namespace glibview::engine {

/// How much a picture shows, in increasing order.
enum class FrameContent { blank, one_color, detail };

/// Returns the most that a scene shows in `frame` and, if it is animated, at a few later times. A black
/// picture counts as blank, and so does a frame that cannot be drawn.
FrameContent classify_frame(render::GpuScene& gpu, const load::SceneSummary& summary,
                            render::FrameParams frame);

} // namespace glibview::engine
