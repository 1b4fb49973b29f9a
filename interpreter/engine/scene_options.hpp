#pragma once

#include "archive/sandboxed_files.hpp"
#include "load/loader.hpp"

#include <optional>

namespace glibview::engine {

/// The options that every subcommand which opens a scene takes.
struct SceneOptions {
    load::LoadOptions load;
    std::optional<double> seconds;
    std::optional<glm::ivec2> size;
    std::optional<glm::vec2> mouse;
    std::optional<int> samples;
    bool axes = false;
    bool auto_frames_camera = false;
    /// Limits the files that the scene may read. Without it, the scene may read any file.
    std::optional<archive::Sandbox> sandbox;
};

} // namespace glibview::engine
