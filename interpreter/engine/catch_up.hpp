#pragma once

#include "engine/requests.hpp"

// A scene that feeds on its own frames is brought to a time by drawing all those before it, 60 a second.
namespace glibview::engine {

/// None for any other scene.
Result<int> count_earlier_frames(const Scene& scene, double seconds);

/// `number` is from 0, and the render targets must be as new before that one.
DrawFrame earlier_frame(Shot shot, int number);

} // namespace glibview::engine
