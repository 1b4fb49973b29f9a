#pragma once

#include "engine/scene_options.hpp"
#include "rubric/rubric.hpp"

namespace glibview::grade {

/// How each scene is checked.
struct GradingOptions {
    engine::SceneOptions common;
    double timeout_seconds = 60;
    /// How many scenes are checked at a time. The default is one for each processor.
    std::optional<std::size_t> jobs;
    bool keeps_pictures = false;
    bool counts_shapes = false;
    bool sweeps_controls = false;
    Path glsl_folder;                             ///< The folder for --emit-glsl, or an empty path.
    std::shared_ptr<const rubric::Rubric> rubric; ///< Null without --rubric.
};

} // namespace glibview::grade
