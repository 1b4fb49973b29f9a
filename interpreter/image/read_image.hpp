#pragma once

#include "base/files.hpp"
#include "image/image.hpp"

namespace glibview {

/// Reads a texture of 1, 2 or 3 `dimensions`. A 2D one named .bmp, .png, .jpg or .jpeg is decoded by its
/// contents, whatever the name says; any other is glman's raw format.
Result<Image> read_image(const Files& files, const Path& path, int dimensions);

} // namespace glibview
