#include "image/formats/exif_orientation.hpp"

#include "base/bytes.hpp"

#include <cstring>

namespace glibview::image {
namespace {

using namespace std::string_view_literals;

std::string_view exif_in_jpeg(std::string_view file) {
    constexpr std::uint32_t exif_marker = 0xE1;
    constexpr std::uint32_t start_of_scan = 0xDA;
    for (std::size_t at = 2; at + 4 < file.size() && file[at] == '\xFF';) {
        const std::uint32_t marker = big_endian(file, at + 1, 1);
        if (marker == start_of_scan)
            break;
        const std::size_t length = big_endian(file, at + 2, 2);
        if (marker == exif_marker && file.substr(at + 4).starts_with("Exif\0\0"sv))
            return file.substr(at + 10, length);
        at += marker == 0xFF ? 1 : 2 + length; // An extra 0xFF is padding.
    }
    return {};
}

std::string_view exif_in_png(std::string_view file) {
    for (std::string_view rest = file.substr(8); rest.size() >= 12;) {
        const std::size_t length = std::min<std::size_t>(big_endian(rest, 0, 4), rest.size() - 12);
        if (rest.substr(4, 4) == "eXIf")
            return rest.substr(8, length);
        rest.remove_prefix(12 + length);
    }
    return {};
}

} // namespace

int exif_orientation(std::string_view file) {
    constexpr std::uint32_t orientation_tag = 0x112;
    constexpr std::uint32_t long_type = 4;
    const std::string_view tiff = file.starts_with("\xFF\xD8")            ? exif_in_jpeg(file)
                                  : file.starts_with("\x89PNG\r\n\x1A\n") ? exif_in_png(file)
                                                                          : "";
    const auto number = tiff.starts_with("II") ? little_endian : big_endian;
    const std::size_t directory = number(tiff, 4, 4);
    for (std::size_t i = 0; i < number(tiff, directory, 2); ++i) {
        const std::size_t entry = directory + 2 + 12 * i;
        if (number(tiff, entry, 2) != orientation_tag)
            continue;
        const std::uint32_t value = number(tiff, entry + 8, number(tiff, entry + 2, 2) == long_type ? 4 : 2);
        return value >= 1 && value <= 8 ? static_cast<int>(value) : 1;
    }
    return 1;
}

Image apply_orientation(const std::uint8_t* texels, glm::ivec2 size, TexelType type, int orientation) {
    const bool is_transposed = orientation >= 5;
    const bool columns_reversed =
        orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool rows_reversed = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const std::size_t texel_bytes = type == TexelType::floats ? 16 : 4;

    Image image{.size = {is_transposed ? glm::ivec2(size.y, size.x) : size, 1}, .type = type};
    image.data.resize(texel_bytes * size.x * size.y);
    const int run = is_transposed || columns_reversed
                        ? 1
                        : size.x; // The length of a run of texels that keep their order.
    std::uint8_t* to = image.data.data();
    for (int y = image.size.y - 1; y >= 0; --y) {
        for (int x = 0; x < image.size.x; x += run, to += texel_bytes * run) {
            const glm::ivec2 stored = is_transposed ? glm::ivec2(y, x) : glm::ivec2(x, y);
            const std::size_t column = columns_reversed ? size.x - 1 - stored.x : stored.x;
            const std::size_t row = rows_reversed ? size.y - 1 - stored.y : stored.y;
            std::memcpy(to, texels + texel_bytes * (row * size.x + column), texel_bytes * run);
        }
    }
    return image;
}

} // namespace glibview::image
