#pragma once

namespace glibview::glsl {

/// The graphics API that a scene is drawn with.
enum class TargetApi {
    desktop, ///< OpenGL 4.1 core, or later.
    es,      ///< OpenGL ES 3.0, and of that only what WebGL 2 has.
};

} // namespace glibview::glsl
