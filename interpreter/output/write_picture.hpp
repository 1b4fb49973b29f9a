#pragma once

#include "base/path.hpp"
#include "base/result.hpp"
#include "image/image.hpp"

namespace glibview::output {

/// Whether the name ends in .png or .bmp, in any letter case.
bool is_picture_name(const Path& path);

/// Writes the format that the extension names. An earlier file is replaced atomically.
Status write_picture(const Path& path, const image::Picture& picture);

} // namespace glibview::output
