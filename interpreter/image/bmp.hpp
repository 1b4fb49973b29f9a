#pragma once

#include "base/result.hpp"
#include "image/image.hpp"

namespace glibview {

/// Windows' and OS/2's headers, 1 to 64 bits, any bit fields, and runs. stb_image refuses or misreads about
/// half of those kinds, and BMP is the format that every course scene uses.
Result<Image> decode_bmp(std::string_view file);

/// The JPEG or PNG that a BMP only wraps; otherwise the file itself.
std::string_view unwrap_bmp(std::string_view file);

/// An uncompressed BMP up to the end of its pixels, after which a colour profile may lie.
std::string_view bmp_without_trailer(std::string_view file);

} // namespace glibview
