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

/// "900x600".
Result<glm::ivec2> parse_size(std::string_view text);

/// "450,300".
Result<glm::vec2> parse_point(std::string_view text);

} // namespace glibview
