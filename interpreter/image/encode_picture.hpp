#pragma once

#include "image/image.hpp"

#include <string>

namespace glibview {

/// Each gives a file's bytes; none, if there is no memory for them.
std::string encode_bmp(const Picture& picture);
std::string encode_png(const Picture& picture);
std::string encode_jpeg(const Picture& picture);

} // namespace glibview
