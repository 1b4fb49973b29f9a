#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace glibview {

/// The unsigned number in the `count` bytes from `offset`; bytes past the end count as 0.
constexpr std::uint32_t little_endian(std::string_view bytes, std::size_t offset, std::size_t count) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < count && offset < bytes.size() && i < bytes.size() - offset; ++i)
        value |= std::uint32_t{static_cast<std::uint8_t>(bytes[offset + i])} << (8 * i);
    return value;
}

constexpr std::uint32_t big_endian(std::string_view bytes, std::size_t offset, std::size_t count) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < count; ++i)
        value = value << 8U | little_endian(bytes, offset + i, 1);
    return value;
}

std::string to_base64(std::string_view bytes);

} // namespace glibview
