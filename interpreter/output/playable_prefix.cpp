#include "output/video_draft.hpp"

#include "base/bytes.hpp"
#include "image/formats/gif_blocks.hpp"
#include "system/disk.hpp"

#include <bit>
#include <fstream>
#include <limits>

namespace glibview::output {
namespace {

/// Each fragment is a box that lists its frames, and then an "mdat" box that holds them.
std::size_t playable_mp4_bytes(std::string_view file) {
    std::size_t playable = 0;
    for (std::size_t at = 0; at < file.size();) {
        const std::size_t length = big_endian(file, at, 4);
        if (length < 8 || length > file.size() - at)
            break;
        if (file.substr(at + 4, 4) == "mdat")
            playable = at + length;
        at += length;
    }
    return playable;
}

/// A WebM file is elements, each an id, a length and a body. The frames are in the segment's clusters.
std::size_t playable_webm_bytes(std::string_view file) {
    constexpr std::uint32_t segment = 0x18538067, cluster = 0x1F43B675;
    // The zeros that start an id or a length tell how many more bytes it has.
    const auto width_at = [&](std::size_t at) -> std::size_t {
        return 1 + std::countl_zero(static_cast<std::uint8_t>(little_endian(file, at, 1)));
    };
    std::size_t playable = 0;
    for (std::size_t at = 0; at < file.size();) {
        const std::uint32_t id = big_endian(file, at, width_at(at));
        at += width_at(at);
        const std::size_t body = at + width_at(at);
        std::uint64_t length = little_endian(file, at, 1) & (0xFFU >> width_at(at));
        while (++at < body)
            length = length << 8U | little_endian(file, at, 1);
        if (id == segment)
            continue;
        if (body > file.size() || length > file.size() - body)
            break;
        at += length;
        if (id == cluster)
            playable = at;
    }
    return playable;
}

/// The trailer takes the place of the byte after the last whole frame.
std::size_t playable_gif_bytes(std::string_view file) {
    std::size_t playable = 0;
    std::size_t end = 0;
    for (const std::string_view block : image::gif_blocks(file)) {
        end += block.size();
        if (block.starts_with(image::gif_frame_mark) && end < file.size())
            playable = end + 1;
    }
    return playable;
}

} // namespace

bool trim_to_playable_prefix(const Path& video) {
    const auto bytes = read_file(system::disk(), video, std::numeric_limits<std::size_t>::max());
    if (!bytes)
        return false;
    const std::string extension = lower_case_extension(video);
    const std::size_t playable = extension == ".mp4"    ? playable_mp4_bytes(*bytes)
                                 : extension == ".webm" ? playable_webm_bytes(*bytes)
                                                        : playable_gif_bytes(*bytes);
    if (playable == 0)
        return false;
    std::error_code plays_anyway;
    std::filesystem::resize_file(video, playable, plays_anyway);
    if (extension == ".gif")
        std::fstream(video, std::ios::binary | std::ios::in | std::ios::out)
            .seekp(-1, std::ios::end)
            .put(image::gif_trailer);
    return true;
}

} // namespace glibview::output
