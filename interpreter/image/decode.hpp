#pragma once

#include "base/files.hpp"
#include "base/result.hpp"
#include "image/image.hpp"

#include <string_view>

// Decoding files to texels. When a decode_ function fails, its message continues a sentence that starts with
// the file's name.

namespace glibview::image {

/// Whether the bytes start like a known kind of file, even a kind that decode_picture() refuses.
bool has_known_format(std::string_view bytes);

/// Decodes a BMP, PNG, JPEG, GIF (its first frame), TGA, PPM or PGM to bytes, or a Radiance HDR to floats.
/// The picture's EXIF orientation is applied.
Result<Image> decode_picture(std::string_view bytes);

/// glman's format: a little-endian int32 size for each of 1 to 3 `dimensions`, then RGBA bytes or floats.
Result<Image> decode_raw_texture(std::string_view bytes, int dimensions);

/// Reads a texture of 1, 2 or 3 `dimensions`: in glman's raw format or, if 2D, any picture that
/// decode_picture() takes. The contents decide which, whatever the name says.
Result<Image> read_image(const Files& files, const Path& path, int dimensions);

} // namespace glibview::image
