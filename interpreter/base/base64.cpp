#include "base/bytes.hpp"

#include <cstdint>

namespace glibview {

std::string to_base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t first = 0; first < bytes.size(); first += 3) {
        const std::string_view group = bytes.substr(first, 3);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < group.size(); ++i)
            bits |= std::uint32_t{static_cast<std::uint8_t>(group[i])} << (16 - 8 * i);
        for (std::size_t i = 0; i < 4; ++i)
            text += i <= group.size() ? digits[(bits >> (18 - 6 * i)) & 63] : '=';
    }
    return text;
}

} // namespace glibview
