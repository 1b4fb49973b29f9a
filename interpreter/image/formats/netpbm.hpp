#pragma once

#include "base/result.hpp"
#include "image/image.hpp"

#include <optional>
#include <string_view>

// PPM and PGM files, binary or text. Private to image/.
namespace glibview::image {

struct NetpbmHeader {
    glm::i64vec2 size{0};
    std::uint32_t max_value = 0; ///< The sample that stands for full brightness, from 1 to 65535.
    int channels = 0;
    bool is_text = false;
    std::string_view raster; ///< All that follows the header.

    std::size_t sample_bytes() const { return max_value > 255 ? 2 : 1; }
};

/// Returns nothing unless the file starts with a valid PPM or PGM header.
std::optional<NetpbmHeader> read_netpbm_header(std::string_view file);

Result<Image> decode_netpbm(std::string_view file);

} // namespace glibview::image
