#pragma once

#include "engine/requests.hpp"

// In a scene with `Animate`, each frame can depend on the one before. To show such a scene at a given time,
// all the earlier frames must be drawn first, at 60 frames a second.
namespace glibview::engine {

/// Returns how many frames come before `seconds`. A scene without `Animate` needs none.
Result<int> count_earlier_frames(const scene::Scene& scene, double seconds);

/// Returns the request for one earlier frame, counted from 0. The render targets must have their initial
/// contents before frame 0.
DrawFrame earlier_frame(FrameRequest frame_request, int number);

} // namespace glibview::engine
