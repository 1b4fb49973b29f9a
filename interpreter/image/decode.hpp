#pragma once

#include "base/result.hpp"
#include "image/image.hpp"

#include <string_view>

/// A file's bytes as texels. A failure's message continues a sentence that starts with the file's name.
namespace glibview {

/// Whether the bytes start as a known kind of file does, be it one that decode_picture() refuses.
bool has_known_format(std::string_view bytes);

/// A BMP, PNG, JPEG, GIF (its first frame), TGA, PPM or PGM as bytes, or a Radiance HDR as floats.
/// It is turned as its EXIF orientation says.
Result<Image> decode_picture(std::string_view bytes);

/// glman's format: a little-endian int32 size for each of 1 to 3 `dimensions`, then RGBA bytes or floats.
Result<Image> decode_raw_texture(std::string_view bytes, int dimensions);

} // namespace glibview
