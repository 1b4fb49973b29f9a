#pragma once

#include "engine/opening.hpp"

namespace glibview {

/// If the camera misses the shapes or stands among them, moves them into its view, and adds a note. Any
/// other scene is left as it is.
void frame_if_astray(OpenScene& open);

} // namespace glibview
