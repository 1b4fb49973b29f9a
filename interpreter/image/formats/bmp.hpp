#pragma once

#include "base/result.hpp"
#include "image/image.hpp"

namespace glibview::image {

/// Decodes a BMP with a Windows or OS/2 header, 1 to 64 bits a pixel, any bit fields, and run-length
/// encoding. stb_image refuses or misreads about half of those kinds, and BMP is the format that every course
/// scene uses.
Result<Image> decode_bmp(std::string_view file);

/// Returns the JPEG or PNG inside a BMP that only wraps one. Any other file is returned unchanged.
std::string_view unwrap_bmp(std::string_view file);

/// Cuts an uncompressed BMP at the end of its pixels, which drops any colour profile after them.
std::string_view bmp_without_trailer(std::string_view file);

} // namespace glibview::image
