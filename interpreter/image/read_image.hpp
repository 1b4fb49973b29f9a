#pragma once

#include "base/files.hpp"
#include "image/image.hpp"

namespace glibview {

/// Reads a texture of 1, 2 or 3 `dimensions`: in glman's raw format or, if 2D, any picture that
/// decode_picture() takes. The contents decide which, whatever the name says.
Result<Image> read_image(const Files& files, const Path& path, int dimensions);

} // namespace glibview
