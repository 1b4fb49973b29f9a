#include "image/formats/gif_blocks.hpp"

#include "base/bytes.hpp"

namespace glibview::image {
namespace {

std::size_t gif_palette_bytes(std::uint32_t flags) {
    return (flags & 0x80U) != 0 ? std::size_t{6} << (flags & 7U) : 0;
}

/// The length of the extension or frame that starts `rest`. It is past the end if that is cut short.
std::size_t gif_block_length(std::string_view rest) {
    std::size_t at = rest[0] == gif_frame_mark ? 11 + gif_palette_bytes(little_endian(rest, 9, 1)) : 2;
    while (const std::uint32_t sub_block = little_endian(rest, at, 1))
        at += 1 + sub_block;
    return at + 1;
}

} // namespace

std::vector<std::string_view> gif_blocks(std::string_view file) {
    std::vector<std::string_view> blocks;
    for (std::size_t length = 13 + gif_palette_bytes(little_endian(file, 10, 1)); length <= file.size();
         length = gif_block_length(file)) {
        blocks.push_back(file.substr(0, length));
        file.remove_prefix(length);
        if (!file.starts_with(gif_frame_mark) && !file.starts_with('!'))
            break;
    }
    return blocks;
}

} // namespace glibview::image
