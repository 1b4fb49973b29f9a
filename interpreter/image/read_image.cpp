#include "image/read_image.hpp"

#include "base/limits.hpp"
#include "image/decode.hpp"

#include <fmt/format.h>

namespace glibview {

Result<Image> read_image(const Files& files, const Path& path, int dimensions) {
    const std::string extension = lower_case_extension(path);
    const bool is_picture =
        extension == ".bmp" || extension == ".png" || extension == ".jpg" || extension == ".jpeg";
    const auto bytes = read_file(files, path, limits::image_file_bytes);
    if (!bytes)
        return bytes.failure();
    Result<Image> image =
        is_picture && dimensions == 2 ? decode_picture(*bytes) : decode_raw_texture(*bytes, dimensions);
    if (!image && is_picture && dimensions != 2)
        return Failure{
            fmt::format("'{}' is a 2D picture; a {}D texture needs a raw file", to_utf8(path), dimensions)};
    if (!image)
        return Failure{fmt::format("'{}' {}", to_utf8(path), image.error())};
    return image;
}

} // namespace glibview
