#pragma once

#include "render/renderer.hpp"

namespace glibview::engine {

/// How much a picture shows, in increasing order.
enum class Showing { nothing, one_color, detail };

/// Returns the most that a scene shows in `frame` and, if it is animated, at a few later times. A black
/// picture counts as blank, and so does a frame that cannot be drawn.
Showing try_showing(GpuScene& gpu, const SceneSummary& summary, Frame frame);

} // namespace glibview::engine
