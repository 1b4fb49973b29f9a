#pragma once

#include "engine/scene_options.hpp"

namespace glibview {

/// How each scene is checked.
struct GradingOptions {
    SceneOptions common;
    double timeout_seconds = 60;
    std::optional<std::size_t> jobs; ///< Scenes at a time; by default, one a core.
    bool keeps_pictures = false;
    bool counts_shapes = false;
    bool tries_controls = false;
    Path glsl_folder; ///< Empty for no rewritten shaders.
};

} // namespace glibview
