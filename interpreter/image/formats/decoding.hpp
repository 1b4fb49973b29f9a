#pragma once

#include "base/limits.hpp"
#include "base/result.hpp"

#include <fmt/format.h>
#include <glm/glm.hpp>

#include <span>
#include <string_view>

// Helpers that the picture decoders share. This header is private to image/.
namespace glibview::image {

inline Failure damaged_image_error() {
    return {"is damaged or cut short"};
}

/// A TGA has no signature, so this asks whether its header makes sense.
bool is_tga(std::string_view bytes);

/// How many pixels a byte of a compressed file can stand for: deflate's best ratio, at one bit each.
constexpr std::uint64_t max_pixels_per_byte = std::uint64_t{8} * 1032;

/// Refuses a header whose size is too large for its file, before any memory is allocated.
inline Status check_header_size(glm::i64vec2 size, std::uint64_t most_pixels) {
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > limits::picture_side)
        return Failure{fmt::format("claims {} x {} pixels; a side must be from 1 to {}", size.x, size.y,
                                   limits::picture_side)};
    return static_cast<std::uint64_t>(size.x * size.y) > most_pixels ? damaged_image_error() : Status();
}

/// Many programs write 32-bit BMPs and TGAs with every alpha byte 0, and mean the picture to be opaque.
inline void make_opaque_if_invisible(std::span<std::uint8_t> rgba) {
    for (std::size_t alpha = 3; alpha < rgba.size(); alpha += 4) {
        if (rgba[alpha] != 0)
            return;
    }
    for (std::size_t alpha = 3; alpha < rgba.size(); alpha += 4)
        rgba[alpha] = 255;
}

} // namespace glibview::image
