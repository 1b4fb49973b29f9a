#include "base/printable.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>

namespace glibview {
namespace {

struct LeadingCharacter {
    std::uint32_t code = 0;
    std::size_t length = 1;
};

/// A byte that starts no valid UTF-8 stands for itself, as it would on an 8-bit terminal.
LeadingCharacter leading_character(std::string_view text) {
    const auto first = static_cast<unsigned char>(text[0]);
    const auto length = static_cast<std::size_t>(std::countl_one(first));
    if (length < 2 || length > 4 || length > text.size())
        return {first};
    std::uint32_t code = first & (0x7FU >> length);
    for (const char c : text.substr(1, length - 1)) {
        const auto byte = static_cast<unsigned char>(c);
        if ((byte & 0xC0U) != 0x80U)
            return {first};
        code = code << 6U | (byte & 0x3FU);
    }
    constexpr std::array<std::uint32_t, 3> least_by_length{0x80, 0x800, 0x10000};
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    if (code < least_by_length[length - 2] || code > 0x10FFFF || surrogate)
        return {first};
    return {code, length};
}

template <class Substitute>
std::string substitute_controls(std::string_view text, Substitute substitute) {
    std::string shown;
    while (!text.empty()) {
        const auto [code, length] = leading_character(text);
        if ((code < ' ' && code != '\t' && code != '\n') || (code >= 0x7F && code <= 0x9F))
            shown += substitute(code);
        else
            shown += text.substr(0, length);
        text.remove_prefix(length);
    }
    return shown;
}

} // namespace

std::string printable(std::string_view text) {
    std::string shown;
    for (const char c : with_controls_replaced(text, '?')) {
        if (c == '\t')
            shown += "    ";
        else
            shown += c;
    }
    return shown;
}

std::string with_controls_replaced(std::string_view text, char substitute) {
    return substitute_controls(text, [=](std::uint32_t) { return substitute; });
}

std::string printable_json(std::string_view json) {
    return substitute_controls(json, [](std::uint32_t code) { return fmt::format("\\u{:04x}", code); });
}

} // namespace glibview
