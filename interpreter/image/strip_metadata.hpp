#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace glibview {

/// A picture's file with only what is needed to draw it: no place, camera, author, comment, thumbnail or
/// trailing data. The pixels are not encoded again, and the orientation is kept. Nothing if the bytes are not
/// of a format that decode_picture() reads.
std::optional<std::string> strip_metadata(std::string_view file);

} // namespace glibview
