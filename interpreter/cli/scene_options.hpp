#pragma once

#include "engine/scene_options.hpp"

namespace glibview::cli {

/// Parses a size in pixels, such as "900x600".
Result<glm::ivec2> parse_size(std::string_view text);

/// Parses a point, such as "450,300".
Result<glm::vec2> parse_point(std::string_view text);

} // namespace glibview::cli
