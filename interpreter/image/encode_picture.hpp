#pragma once

#include "image/image.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace glibview::image {

/// Each encoder returns a file's bytes, or an empty string if there is not enough memory.
std::string encode_bmp(const Picture& picture);
std::string encode_png(const Picture& picture);
std::string encode_jpeg(const Picture& picture);

/// Returns a picture file with only what is needed to draw it: no GPS position, camera, author, comment,
/// thumbnail or trailing data. The pixels are not encoded again, and the orientation is kept. Returns nothing
/// if decode_picture() doesn't read the format.
std::optional<std::string> strip_metadata(std::string_view file);

} // namespace glibview::image
