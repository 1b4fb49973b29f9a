#include "image/encode_picture.hpp"

#include <stb_image_write.h>

#include <mutex>

namespace glibview {
namespace {

void append_to_string(void* string, void* bytes, int count) {
    static_cast<std::string*>(string)->append(static_cast<const char*>(bytes),
                                              static_cast<std::size_t>(count));
}

} // namespace

std::string encode_bmp(const Picture& picture) {
    std::string bytes;
    stbi_write_bmp_to_func(append_to_string, &bytes, picture.size.x, picture.size.y, 3, picture.rgb.data());
    return bytes;
}

std::string encode_jpeg(const Picture& picture) {
    constexpr int quality = 85;
    std::string bytes;
    stbi_write_jpg_to_func(append_to_string, &bytes, picture.size.x, picture.size.y, 3, picture.rgb.data(),
                           quality);
    return bytes;
}

std::string encode_png(const Picture& picture) {
    // By default stb tries all five filters on every row. Rendered pictures pack about as well with this one.
    constexpr int difference_from_above = 2;
    static std::once_flag configured;
    std::call_once(configured, [] { stbi_write_force_png_filter = difference_from_above; });

    std::string bytes;
    stbi_write_png_to_func(append_to_string, &bytes, picture.size.x, picture.size.y, 3, picture.rgb.data(),
                           0);
    return bytes;
}

} // namespace glibview
