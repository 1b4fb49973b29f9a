#pragma once

#include "render/renderer.hpp"

namespace glibview::engine {

/// From the least on.
enum class Showing { nothing, one_color, detail };

/// The most that a scene shows, in `frame` and, if it moves, at a few later times. Black is nothing, and so
/// is a frame that can't be drawn.
Showing try_showing(GpuScene& gpu, const SceneSummary& summary, Frame frame);

} // namespace glibview::engine
