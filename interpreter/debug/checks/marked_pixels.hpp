#pragma once

#include "base/location.hpp"
#include "scene/stage.hpp"

#include <glm/glm.hpp>

#include <algorithm>
#include <vector>

namespace glibview::debug {

/// Some pixels of a picture. The mask may be smaller than the picture, and is then stretched over it.
struct PixelMask {
    glm::ivec2 size{0};
    std::vector<std::uint8_t> is_set; ///< One for each pixel, bottom row first.

    int count() const { return static_cast<int>(std::ranges::count(is_set, 1)); }
    glm::ivec2 pixel_at(std::size_t index) const { return {index % size.x, index / size.x}; }
    /// Whether the mask covers a pixel of a picture of that size.
    bool covers(glm::ivec2 pixel, glm::ivec2 picture_size) const {
        const glm::ivec2 own = (2 * pixel + 1) * size / (2 * picture_size);
        return !is_set.empty() && is_set[static_cast<std::size_t>(own.y) * size.x + own.x] != 0;
    }
};

/// Where the problem that a check has reported shows in the window, so that a view can mark it.
struct MarkedPixels {
    Location where;                              ///< The place of the problem's diagnostic.
    scene::Stage stage = scene::Stage::fragment; ///< The stage to step through.
    PixelMask mask;
};

} // namespace glibview::debug
