#include "image/formats/bmp.hpp"

#include "base/bytes.hpp"
#include "image/formats/decoding.hpp"

#include <glm/gtc/color_space.hpp>

#include <array>
#include <bit>
#include <cstring>

namespace glibview::image {
namespace {

constexpr std::size_t bmp_file_header = 14;

enum class BmpCompression { plain, run_length, bit_fields, wrapped, huffman, unknown };

struct BmpHeader {
    glm::i64vec2 size{0};
    bool top_row_first = false;
    std::uint32_t bits = 0;
    BmpCompression coding = BmpCompression::plain;
    std::array<std::uint32_t, 4> masks{};
    std::array<glm::u8vec4, 256> palette{};
    std::string_view pixels;

    std::size_t row_bytes() const { return static_cast<std::size_t>((size.x * bits + 31) / 32 * 4); }
};

/// OS/2 gives the codes 3 and 4 other meanings, at bit depths where their Windows meanings are impossible.
BmpCompression bmp_coding(std::uint32_t compression, std::uint32_t bits) {
    const bool has_fields = bits == 16 || bits == 24 || bits == 32;
    switch (compression) {
    case 0:
        return has_fields || bits == 64 || (std::has_single_bit(bits) && bits <= 8) ? BmpCompression::plain
                                                                                    : BmpCompression::unknown;
    case 1: return bits == 8 ? BmpCompression::run_length : BmpCompression::unknown;
    case 2: return bits == 4 ? BmpCompression::run_length : BmpCompression::unknown;
    case 3:
        return bits == 1    ? BmpCompression::huffman
               : has_fields ? BmpCompression::bit_fields
                            : BmpCompression::unknown;
    case 4: return bits == 24 ? BmpCompression::run_length : BmpCompression::wrapped;
    case 5: return BmpCompression::wrapped;
    case 6: return has_fields ? BmpCompression::bit_fields : BmpCompression::unknown;
    default: return BmpCompression::unknown;
    }
}

glm::u8vec4 bmp_color(std::string_view bytes, std::size_t at) {
    return {little_endian(bytes, at + 2, 1), little_endian(bytes, at + 1, 1), little_endian(bytes, at, 1),
            255};
}

std::optional<BmpHeader> read_bmp_header(std::string_view file) {
    const std::size_t start = little_endian(file, 10, 4);
    const std::size_t length = little_endian(file, bmp_file_header, 4);
    if (length < 12 || length > start || start - length < bmp_file_header || start > file.size())
        return std::nullopt;
    const std::string_view info =
        file.substr(bmp_file_header, length); // Fields past a short header read as 0.
    const bool is_core_header = length == 12;
    const auto side = [&](std::size_t i) -> std::int64_t {
        return static_cast<std::int32_t>(is_core_header ? little_endian(info, 4 + 2 * i, 2)
                                                        : little_endian(info, 4 + 4 * i, 4));
    };
    const std::uint32_t compression = little_endian(info, 16, 4);
    BmpHeader header{.size = {side(0), std::abs(side(1))},
                     .top_row_first = side(1) < 0,
                     .bits = little_endian(info, is_core_header ? 10 : 14, 2),
                     .pixels = file.substr(start)};
    header.coding = bmp_coding(compression, header.bits);

    if (header.coding == BmpCompression::bit_fields) {
        for (std::size_t i = 0; i < (length >= 56 || compression == 6 ? 4U : 3U); ++i)
            header.masks[i] = little_endian(file, bmp_file_header + 40 + 4 * i, 4);
    } else if (header.bits == 16) {
        header.masks = {0x7C00, 0x3E0, 0x1F, 0};
    } else {
        header.masks = {0xFF0000, 0xFF00, 0xFF, header.bits == 32 ? 0xFF000000 : 0};
    }
    const std::string_view colors = file.substr(0, start).substr(bmp_file_header + length);
    for (std::size_t i = 0; i < header.palette.size(); ++i)
        header.palette[i] = bmp_color(colors, i * (is_core_header ? 3 : 4));
    return header;
}

/// The `x`th number of `bits` bits, 8 at most.
std::uint32_t packed_index(std::string_view bytes, std::size_t x, std::uint32_t bits) {
    return little_endian(bytes, x * bits / 8, 1) >> (8 - bits - x * bits % 8) & ((1U << bits) - 1);
}

std::uint8_t bit_field(std::uint32_t pixel, std::uint32_t mask, std::uint8_t if_absent) {
    return mask == 0 ? if_absent
                     : static_cast<std::uint8_t>((std::uint64_t{pixel & mask} * 255 + mask / 2) / mask);
}

glm::u8vec4 plain_bmp_pixel(const BmpHeader& header, std::string_view row, std::size_t x) {
    if (header.bits <= 8)
        return header.palette[packed_index(row, x, header.bits)];
    if (header.bits == 24 && header.coding == BmpCompression::plain)
        return bmp_color(row, 3 * x);
    if (header.bits == 64) { // The channels are linear, in fixed point with 13 fractional bits.
        const auto part = [&](std::size_t i) {
            return static_cast<std::int16_t>(little_endian(row, 8 * x + 2 * i, 2));
        };
        const glm::vec4 linear = glm::clamp(glm::vec4(part(2), part(1), part(0), part(3)) / 8192.F, 0.F, 1.F);
        return glm::convertLinearToSRGB(linear) * 255.F + .5F;
    }
    const std::uint32_t pixel = little_endian(row, x * header.bits / 8, header.bits / 8);
    const auto& [red, green, blue, alpha] = header.masks;
    return {bit_field(pixel, red, 0), bit_field(pixel, green, 0), bit_field(pixel, blue, 0),
            bit_field(pixel, alpha, 255)};
}

/// `x` and `y` are in the file's own order. A pixel outside the image is dropped.
void put_bmp_pixel(Image& image, const BmpHeader& header, std::size_t x, std::size_t y, glm::u8vec4 color) {
    const glm::vec<2, std::size_t> size = header.size;
    if (x < size.x && y < size.y)
        std::memcpy(&image.data[4 * ((header.top_row_first ? size.y - 1 - y : y) * size.x + x)], &color, 4);
}

/// Returns false if the data ends before the end-of-picture mark.
bool decode_bmp_runs(Image& image, const BmpHeader& header) {
    enum Escape : std::uint8_t { end_of_row, end_of_picture, jump };
    const std::size_t value_bytes = header.bits == 24 ? 3 : 1;
    glm::vec<2, std::size_t> cursor{0};
    const auto put = [&](std::string_view values, std::size_t i) {
        put_bmp_pixel(image, header, cursor.x++, cursor.y,
                      header.bits == 24 ? bmp_color(values, 3 * i)
                                        : header.palette[packed_index(values, i, header.bits)]);
    };
    for (std::string_view rest = header.pixels; rest.size() >= 2;) {
        const std::size_t count = little_endian(rest, 0, 1);
        const std::size_t escape = little_endian(rest, 1, 1);
        std::size_t length = 2;
        if (count > 0) {
            for (std::size_t i = 0; i < count; ++i)
                put(rest.substr(1), header.bits == 4 ? i % 2 : 0);
            length = 1 + value_bytes;
        } else if (escape == end_of_row) {
            cursor = {0, cursor.y + 1};
        } else if (escape == end_of_picture) {
            return true;
        } else if (escape == jump) {
            cursor += glm::uvec2(little_endian(rest, 2, 1), little_endian(rest, 3, 1));
            length = 4;
        } else { // `escape` literal pixels follow, padded to an even number of bytes.
            for (std::size_t i = 0; i < escape; ++i)
                put(rest.substr(2), i);
            length += (escape * header.bits + 15) / 16 * 2;
        }
        rest.remove_prefix(std::min(length, rest.size()));
    }
    return false;
}

} // namespace

std::string_view unwrap_bmp(std::string_view file) {
    const auto header = file.starts_with("BM") ? read_bmp_header(file) : std::nullopt;
    return header && header->coding == BmpCompression::wrapped ? header->pixels : file;
}

std::string_view bmp_without_trailer(std::string_view file) {
    const auto header = read_bmp_header(file);
    if (!header || !check_header_size(header->size, max_pixels_per_byte * file.size()) ||
        (header->coding != BmpCompression::plain && header->coding != BmpCompression::bit_fields))
        return file;
    return file.substr(0, file.size() - header->pixels.size() +
                              header->row_bytes() * static_cast<std::size_t>(header->size.y));
}

Result<Image> decode_bmp(std::string_view file) {
    const auto header = read_bmp_header(file);
    if (!header || header->coding == BmpCompression::wrapped)
        return damaged_image_error();
    if (header->coding == BmpCompression::huffman)
        return Failure{
            "is a BMP with OS/2's Huffman compression, which glibview doesn't read; save it as a PNG"};
    if (header->coding == BmpCompression::unknown)
        return Failure{fmt::format("is a BMP of an unknown kind: {} bits a pixel, with compression {}",
                                   header->bits, little_endian(file, 30, 4))};
    const bool has_runs = header->coding == BmpCompression::run_length;
    if (const Status fits = check_header_size(header->size, max_pixels_per_byte * file.size()); !fits)
        return fits.failure();
    const glm::vec<2, std::size_t> size = header->size;
    if (!has_runs && header->pixels.size() / size.y < header->row_bytes())
        return damaged_image_error();

    Image image{.size = {header->size, 1}, .data = std::vector<std::uint8_t>(4 * size.x * size.y)};
    for (std::size_t y = 0; y < size.y; ++y) {
        const std::string_view row = has_runs ? "" : header->pixels.substr(y * header->row_bytes());
        for (std::size_t x = 0; x < size.x; ++x) // Pixels that the runs skip have the first colour.
            put_bmp_pixel(image, *header, x, y,
                          has_runs ? header->palette[0] : plain_bmp_pixel(*header, row, x));
    }
    if (has_runs && !decode_bmp_runs(image, *header))
        return damaged_image_error();
    make_opaque_if_invisible(image.data);
    return image;
}

} // namespace glibview::image
