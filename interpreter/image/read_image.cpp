#include "image/decode.hpp"

#include "base/limits.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::image {
namespace {

/// The name only chooses the message for a file that is neither a picture nor a raw texture.
bool is_named_as_picture(const Path& path) {
    constexpr std::array extensions{".bmp", ".png", ".jpg", ".jpeg", ".jfif", ".gif", ".tga", ".hdr"};
    return std::ranges::count(extensions, lower_case_extension(path)) > 0;
}

} // namespace

Result<Image> read_image(const Files& files, const Path& path, int dimensions) {
    const auto bytes = read_file(files, path, limits::image_file_bytes);
    if (!bytes)
        return bytes.failure();
    // The raw format is tried first. A raw file's width can look like a signature, but its length must match
    // to the byte.
    Result<Image> image = decode_raw_texture(*bytes, dimensions);
    if (!image && (has_known_format(*bytes) || is_named_as_picture(path)))
        image = dimensions == 2
                    ? decode_picture(*bytes)
                    : Failure{fmt::format("is a 2D picture; a {}D texture needs a raw file", dimensions)};
    if (!image)
        return Failure{fmt::format("'{}' {}", to_utf8(path), image.error())};
    return image;
}

} // namespace glibview::image
