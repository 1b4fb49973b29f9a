#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

// Pixels travel in two directions. An Image goes to OpenGL as a texture: it is decoded from a file, or
// generated, as noise is. A Picture comes back from OpenGL, to be shown, labelled or encoded as a file. Their
// rows are in opposite orders, because OpenGL puts t = 0 at the bottom, while screens and most files start at
// the top. This layer converts between these two types and the bytes of files, and needs no OpenGL.

namespace glibview::image {

enum class TexelType { bytes, floats };

/// RGBA texels for a texture: s fastest, and the row at t = 0 (a picture's bottom) first.
struct Image {
    glm::ivec3 size{1};
    TexelType type = TexelType::bytes;
    std::vector<std::uint8_t> data;
};

/// A rendered picture, to be shown or saved: RGB bytes, with the top row first and no padding.
struct Picture {
    glm::ivec2 size{0};
    std::vector<std::uint8_t> rgb;
    /// Straight alpha, which is not premultiplied into `rgb`. Empty if the picture is opaque.
    std::vector<std::uint8_t> alpha;

    bool is_one_color() const { return rgb.empty() || std::equal(rgb.begin() + 3, rgb.end(), rgb.begin()); }
};

Image to_image(const Picture& picture);

} // namespace glibview::image
