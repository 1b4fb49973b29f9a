#pragma once

#include "debug/explain/blank_detection.hpp"

namespace glibview::engine {

/// Returns the most that a scene shows in `frame` and, if it is animated, at a few later times. A black
/// picture counts as blank, and so does a frame that cannot be drawn.
debug::FrameContent classify_frame(debug::Inspector& inspector, const load::SceneSummary& summary,
                                   render::FrameParams frame);

} // namespace glibview::engine
