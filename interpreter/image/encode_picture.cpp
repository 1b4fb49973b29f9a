#include "image/encode_picture.hpp"

#include "image/compose.hpp"

#include <libdeflate.h>
#include <stb_image_write.h>

#include <algorithm>
#include <array>
#include <memory>

namespace glibview::image {
namespace {

void append_to_string(void* string, void* bytes, int count) {
    static_cast<std::string*>(string)->append(static_cast<const char*>(bytes),
                                              static_cast<std::size_t>(count));
}

void append_big_endian(std::string& bytes, std::uint32_t number) {
    for (const unsigned shift : {24U, 16U, 8U, 0U})
        bytes += static_cast<char>(number >> shift);
}

void append_png_chunk(std::string& file, std::string_view type, std::string_view data) {
    append_big_endian(file, static_cast<std::uint32_t>(data.size()));
    const std::size_t start = file.size();
    file.append(type).append(data);
    append_big_endian(file, libdeflate_crc32(0, &file[start], file.size() - start));
}

void subtract_bytes(const std::uint8_t* from, const std::uint8_t* amounts, std::size_t count,
                    std::uint8_t* result) {
    // Runs of a fixed length become vector instructions even at -O2.
    constexpr std::size_t run = 16;
    std::size_t done = 0;
    for (; done + run <= count; done += run) {
        std::array<std::uint8_t, run> differences{};
        for (std::size_t i = 0; i < run; ++i)
            differences[i] = from[done + i] - amounts[done + i];
        std::ranges::copy(differences, result + done);
    }
    for (; done < count; ++done)
        result[done] = from[done] - amounts[done];
}

/// Applies PNG's "Up" filter, which stores each row as its difference from the row above. Rendered pictures
/// compress about as well with it as with the best of the five filters for each row.
void filter_png_rows(std::span<const std::uint8_t> pixels, int height, std::uint8_t* filtered) {
    constexpr std::uint8_t filter_up = 2;
    const std::size_t row_size = pixels.size() / static_cast<std::size_t>(height);
    const std::vector<std::uint8_t> black(row_size);
    const std::uint8_t* row = pixels.data();
    for (int y = 0; y < height; ++y, row += row_size, filtered += row_size) {
        *filtered++ = filter_up;
        subtract_bytes(row, y == 0 ? black.data() : row - row_size, row_size, filtered);
    }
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
    constexpr int fastest = 1;
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(fastest), libdeflate_free_compressor);
    const std::vector<std::uint8_t> rgba = to_rgba(picture);
    const std::vector<std::uint8_t>& pixels = rgba.empty() ? picture.rgb : rgba;
    const std::size_t size = pixels.size() + static_cast<std::size_t>(picture.size.y);
    const std::size_t room = compressor ? libdeflate_zlib_compress_bound(compressor.get(), size) : 0;
    // The buffers are not cleared, since most of the output buffer is never touched.
    const std::unique_ptr<std::uint8_t[]> filtered(new (std::nothrow) std::uint8_t[size]);
    const std::unique_ptr<char[]> packed(new (std::nothrow) char[room]);
    if (!compressor || !filtered || !packed)
        return "";
    filter_png_rows(pixels, picture.size.y, filtered.get());
    const std::size_t packed_size =
        libdeflate_zlib_compress(compressor.get(), filtered.get(), size, packed.get(), room);

    std::string header;
    append_big_endian(header, static_cast<std::uint32_t>(picture.size.x));
    append_big_endian(header, static_cast<std::uint32_t>(picture.size.y));
    header += {8, rgba.empty() ? '\2' : '\6', 0, 0,
               0}; // 8 bits, RGB or RGBA, deflated, filtered by row, not interlaced.

    std::string file = "\x89PNG\r\n\x1A\n";
    file.reserve(packed_size + 64);
    append_png_chunk(file, "IHDR", header);
    append_png_chunk(file, "IDAT", {packed.get(), packed_size});
    append_png_chunk(file, "IEND", "");
    return file;
}

} // namespace glibview::image
