#include "image/encode_picture.hpp"

#include "base/bytes.hpp"
#include "base/file_kind.hpp"
#include "image/formats/bmp.hpp"
#include "image/formats/decoding.hpp"
#include "image/formats/exif_orientation.hpp"
#include "image/formats/gif_blocks.hpp"
#include "image/formats/netpbm.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <array>

// Each format lists what is kept, so that a kind of metadata that is not known here is left out too.
namespace glibview::image {
namespace {

using namespace std::string_literals;

std::string big_endian_bytes(std::size_t number, std::size_t count) {
    std::string bytes;
    while (count-- > 0)
        bytes += static_cast<char>(number >> (8 * count));
    return bytes;
}

/// EXIF data with one entry, which is tag 0x112 as one short integer.
std::string exif_of_orientation(int orientation) {
    std::string exif = "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s;
    exif += static_cast<char>(orientation);
    return exif.append(6, '\0');
}

std::string jpeg_segment(char marker, std::string_view body) {
    return ("\xFF"s + marker + big_endian_bytes(body.size() + 2, 2)).append(body);
}

/// The compressed pixels end at the first marker that is neither a stuffed zero nor a restart.
std::size_t end_of_jpeg_scan(std::string_view file, std::size_t at) {
    while ((at = file.find('\xFF', at)) != std::string_view::npos) {
        const std::uint32_t next = little_endian(file, at + 1, 1);
        if (next != 0 && next != 0xFF && (next & 0xF8U) != 0xD0)
            return at;
        ++at;
    }
    return file.size();
}

std::string stripped_jpeg(std::string_view file) {
    constexpr std::uint32_t end_of_image = 0xD9, start_of_scan = 0xDA, first_application = 0xE0, adobe = 0xEE;
    std::string jfif;
    std::string coding;
    for (std::size_t at = 2; (at = file.find('\xFF', at)) != std::string_view::npos;) {
        const std::uint32_t marker = little_endian(file, at + 1, 1);
        if (marker == 0xFF || marker == 0) { // Padding.
            ++at;
            continue;
        }
        if (marker == end_of_image) {
            coding += file.substr(at, 2);
            break;
        }
        std::size_t end = at + 2 + big_endian(file, at + 2, 2);
        if (marker == start_of_scan)
            end = end_of_jpeg_scan(file, end);
        const std::string_view segment = file.substr(at, end - at);
        const std::string_view body = segment.substr(std::min<std::size_t>(4, segment.size()));
        // JFIF's and Adobe's segments tell a decoder the colour space. JFIF's ends with a thumbnail.
        if (marker < first_application)
            coding += segment;
        else if (marker == first_application && body.starts_with("JFIF\0"s))
            jfif = jpeg_segment(segment[1], std::string(body.substr(0, 12)) + "\0\0"s);
        else if (marker == adobe && body.starts_with("Adobe"))
            coding += jpeg_segment(segment[1], body.substr(0, 12));
        at = end;
    }
    const int orientation = exif_orientation(file);
    return "\xFF\xD8" + jfif +
           (orientation == 1 ? "" : jpeg_segment('\xE1', "Exif\0\0"s + exif_of_orientation(orientation))) +
           coding;
}

std::string stripped_png(std::string_view file) {
    constexpr std::array<std::string_view, 10> kept_types{"CgBI", "IHDR", "PLTE", "tRNS", "gAMA",
                                                          "cHRM", "sRGB", "sBIT", "IDAT", "IEND"};
    std::string kept(file.substr(0, 8));
    const int orientation = exif_orientation(file);
    for (std::string_view rest = file.substr(kept.size()); rest.size() >= 8;) {
        const std::string_view type = rest.substr(4, 4);
        const std::string_view chunk =
            rest.substr(0, std::min<std::uint64_t>(std::uint64_t{12} + big_endian(rest, 0, 4), rest.size()));
        if (std::ranges::count(kept_types, type) > 0)
            kept += chunk;
        if (type == "IEND")
            break;
        if (type == "IHDR" && orientation != 1) {
            const std::string exif = "eXIf" + exif_of_orientation(orientation);
            kept += big_endian_bytes(exif.size() - 4, 4) + exif +
                    big_endian_bytes(libdeflate_crc32(0, exif.data(), exif.size()), 4);
        }
        rest.remove_prefix(chunk.size());
    }
    return kept;
}

std::string stripped_gif(std::string_view file) {
    std::string kept;
    for (const std::string_view block : gif_blocks(file)) {
        // The graphic control extension names the transparent colour.
        if (!block.starts_with('!') || block.starts_with("!\xF9"))
            kept += block;
    }
    return kept + gif_trailer;
}

std::optional<std::string> stripped_netpbm(std::string_view file) {
    const auto header = read_netpbm_header(file);
    if (!header || !check_header_size(header->size, header->raster.size()))
        return std::nullopt;
    std::string kept =
        fmt::format("{}\n{} {}\n{}\n", file.substr(0, 2), header->size.x, header->size.y, header->max_value);
    if (!header->is_text)
        return kept.append(
            header->raster.substr(0, static_cast<std::size_t>(header->size.x * header->size.y) *
                                         header->channels * header->sample_bytes()));
    bool is_in_comment = false;
    for (const char c : header->raster) {
        is_in_comment = c == '#' || (is_in_comment && c != '\n' && c != '\r');
        if (!is_in_comment)
            kept += c;
    }
    return kept;
}

/// The header is lines of text up to an empty one, and only the format's line is needed.
std::optional<std::string> stripped_radiance(std::string_view file) {
    const std::size_t header_end = file.find("\n\n");
    if (header_end == std::string_view::npos)
        return std::nullopt;
    std::string kept(file.substr(0, file.find('\n')));
    if (const std::size_t format = file.find("\nFORMAT="); format < header_end)
        kept += file.substr(format, file.find('\n', format + 1) - format);
    return kept.append(file.substr(header_end));
}

/// An identifying text follows the header. The author, comments and a thumbnail follow the pixels.
std::string stripped_tga(std::string_view file) {
    constexpr std::size_t header_bytes = 18;
    const auto field = [&](std::size_t at, std::size_t count) -> std::uint64_t {
        return little_endian(file, at, count);
    };
    const std::uint64_t pixel_bytes = (field(16, 1) + 7) / 8;
    const std::uint64_t start = std::min<std::uint64_t>(header_bytes + field(0, 1), file.size());
    std::uint64_t end = start + field(1, 1) * field(5, 2) * ((field(7, 1) + 7) / 8);
    const std::uint64_t pixels = field(12, 2) * field(14, 2);
    if ((field(2, 1) & 8U) == 0) {
        end += pixels * pixel_bytes;
    } else {
        for (std::uint64_t done = 0; done < pixels && end < file.size();) {
            const std::uint64_t packet = field(end, 1);
            const std::uint64_t count = (packet & 0x7FU) + 1;
            end += 1 + pixel_bytes * ((packet & 0x80U) != 0 ? 1 : count);
            done += count;
        }
    }
    return "\0"s.append(file.substr(1, header_bytes - 1))
        .append(file.substr(start, std::min<std::uint64_t>(end, file.size()) - start));
}

} // namespace

std::optional<std::string> strip_metadata(std::string_view file) {
    file = unwrap_bmp(file);
    const auto kind = file_kind(file);
    if (!kind)
        return is_tga(file) ? std::optional(stripped_tga(file)) : std::nullopt;
    if (kind->name == "JPEG")
        return stripped_jpeg(file);
    if (kind->name == "PNG")
        return stripped_png(file);
    if (kind->name == "GIF")
        return stripped_gif(file);
    if (kind->name == "Radiance HDR")
        return stripped_radiance(file);
    if (kind->name == "BMP")
        return std::string(bmp_without_trailer(file));
    return stripped_netpbm(file);
}

} // namespace glibview::image
