#pragma once

#include "base/path.hpp"
#include "base/result.hpp"
#include "image/image.hpp"

namespace glibview {

/// Whether the name ends in .png or .bmp, in any letter case.
bool is_picture_name(const Path& path);

/// In the format that the name gives. An earlier file is replaced whole or not at all.
Status write_picture(const Path& path, const Picture& picture);

} // namespace glibview
