#pragma once

#include "load/loader.hpp"

#include <optional>

namespace glibview {

/// The options that every subcommand which opens a scene takes.
struct SceneOptions {
    LoadOptions load;
    std::optional<double> seconds;
    std::optional<glm::ivec2> size;
    std::optional<glm::vec2> mouse;
    std::optional<int> samples;
    bool axes = false;
};

} // namespace glibview
