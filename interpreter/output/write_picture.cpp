#include "output/write_picture.hpp"

#include "image/encode_picture.hpp"
#include "system/saving.hpp"

#include <fmt/format.h>

namespace glibview::output {

bool is_picture_name(const Path& path) {
    const std::string extension = lower_case_extension(path);
    return extension == ".png" || extension == ".bmp";
}

Status write_picture(const Path& path, const image::Picture& picture) {
    if (!is_picture_name(path))
        return Failure{
            fmt::format("cannot write '{}': a picture's name ends in .png or .bmp", to_utf8(path))};
    const std::string bytes =
        lower_case_extension(path) == ".png" ? image::encode_png(picture) : image::encode_bmp(picture);
    if (bytes.empty())
        return Failure{fmt::format("cannot write '{}': out of memory", to_utf8(path))};
    return system::save_output_file(path, bytes);
}

} // namespace glibview::output
