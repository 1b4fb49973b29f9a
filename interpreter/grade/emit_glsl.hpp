#pragma once

#include "engine/opening.hpp"

namespace glibview {

/// Writes each Program's shaders as the driver gets them, as SCENE.PROGRAM.frag and so on.
Status emit_glsl(OpenScene& open, const Path& folder);

} // namespace glibview
