#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace glibview {

enum class TexelType { bytes, floats };

/// RGBA texels for a texture: s fastest, and the row at t = 0 (a picture's bottom) first.
struct Image {
    glm::ivec3 size{1};
    TexelType type = TexelType::bytes;
    std::vector<std::uint8_t> data;
};

/// What is shown or saved: RGB bytes, top row first, rows unpadded.
struct Picture {
    glm::ivec2 size{0};
    std::vector<std::uint8_t> rgb;
    std::vector<std::uint8_t> alpha; ///< Not multiplied into `rgb`. Empty if it is opaque.

    bool is_one_color() const { return rgb.empty() || std::equal(rgb.begin() + 3, rgb.end(), rgb.begin()); }
};

Image to_image(const Picture& picture);

} // namespace glibview
