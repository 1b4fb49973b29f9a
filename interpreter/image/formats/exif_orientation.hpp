#pragma once

#include "image/image.hpp"

#include <string_view>

namespace glibview::image {

/// A JPEG's or a PNG's EXIF orientation, from 1 to 8; 1 if it gives none.
int exif_orientation(std::string_view file);

/// Makes an upright texture from RGBA texels in their file's order.
/// With orientation 1, that order is top row first.
Image apply_orientation(const std::uint8_t* texels, glm::ivec2 size, TexelType type, int orientation);

} // namespace glibview::image
