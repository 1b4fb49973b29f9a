#include "image/formats/netpbm.hpp"

#include "base/bytes.hpp"
#include "image/formats/decoding.hpp"

#include <charconv>

namespace glibview::image {
namespace {

constexpr std::string_view netpbm_blanks = " \t\r\n\v\f";

void skip_netpbm_comment(std::string_view& text) {
    if (text.starts_with('#'))
        text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
}

/// Takes the next decimal number off the front of `text`, with the blanks and comments before it.
std::optional<std::uint32_t> take_netpbm_number(std::string_view& text) {
    do {
        skip_netpbm_comment(text);
        text.remove_prefix(std::min(text.find_first_not_of(netpbm_blanks), text.size()));
    } while (text.starts_with('#'));
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return error == std::errc() ? std::optional(number) : std::nullopt;
}

std::optional<std::uint32_t> take_netpbm_sample(NetpbmHeader& header) {
    if (header.is_text)
        return take_netpbm_number(header.raster);
    if (header.raster.size() < header.sample_bytes())
        return std::nullopt;
    const std::uint32_t sample = big_endian(header.raster, 0, header.sample_bytes());
    header.raster.remove_prefix(header.sample_bytes());
    return sample;
}

} // namespace

std::optional<NetpbmHeader> read_netpbm_header(std::string_view file) {
    const std::string_view magic = file.substr(0, 2);
    if (magic != "P2" && magic != "P3" && magic != "P5" && magic != "P6")
        return std::nullopt;
    file.remove_prefix(2);
    const auto width = take_netpbm_number(file);
    const auto height = take_netpbm_number(file);
    const auto max_value = take_netpbm_number(file);
    skip_netpbm_comment(file);
    if (!width || !height || !max_value || *max_value < 1 || *max_value > 65535 || file.empty())
        return std::nullopt;
    NetpbmHeader header{.size = {*width, *height},
                        .max_value = *max_value,
                        .channels = magic == "P3" || magic == "P6" ? 3 : 1,
                        .is_text = magic < "P5",
                        .raster = file.substr(1)};
    // One white-space character ends the header, but programs on Windows write CR LF. The file's length shows
    // which this file has.
    const std::uint64_t raster_bytes =
        std::uint64_t{*width} * *height * header.channels * header.sample_bytes();
    if (file.starts_with("\r\n") && header.raster.size() > raster_bytes)
        header.raster.remove_prefix(1);
    return header;
}

Result<Image> decode_netpbm(std::string_view file) {
    auto header = read_netpbm_header(file);
    if (!header)
        return damaged_image_error();
    if (const Status fits = check_header_size(header->size, header->raster.size()); !fits)
        return fits.failure();
    const glm::vec<2, std::size_t> size = header->size;
    const std::uint32_t max_value = header->max_value;
    Image image{.size = {header->size, 1}, .data = std::vector<std::uint8_t>(4 * size.x * size.y, 255)};
    for (std::size_t row = size.y; row-- > 0;) {
        for (std::size_t column = 0; column < size.x; ++column) {
            std::uint8_t* texel = &image.data[4 * (row * size.x + column)];
            for (int channel = 0; channel < header->channels; ++channel) {
                const auto sample = take_netpbm_sample(*header);
                if (!sample)
                    return damaged_image_error();
                // A grey sample fills all three channels.
                std::fill(texel + channel, texel + 3,
                          static_cast<std::uint8_t>((std::min(*sample, max_value) * 255 + max_value / 2) /
                                                    max_value));
            }
        }
    }
    return image;
}

} // namespace glibview::image
