#include "base/unicode.hpp"

#include "base/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <new>

namespace glibview {
namespace {

bool is_all_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

std::string map_characters(std::string_view text, int options) {
    std::string valid; // utf8proc refuses any other text.
    for (const char32_t code_point : code_points(text)) {
        std::array<utf8proc_uint8_t, 4> bytes{};
        const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code_point), bytes.data());
        valid.append(bytes.begin(), bytes.begin() + length);
    }
    utf8proc_uint8_t* mapped = nullptr;
    const auto length = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(valid.data()),
                                     std::ssize(valid), &mapped, static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
    if (length < 0)
        throw std::bad_alloc();
    return {mapped, mapped + length};
}

} // namespace

DecodedCharacter first_character(std::string_view text) {
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    utf8proc_int32_t code_point = 0;
    const auto length = utf8proc_iterate(bytes, std::ssize(text), &code_point);
    if (length <= 0)
        return {.code_point = bytes[0], .is_utf8 = false};
    return {static_cast<char32_t>(code_point), static_cast<std::size_t>(length)};
}

std::u32string code_points(std::string_view text) {
    std::u32string points;
    while (!text.empty()) {
        const DecodedCharacter character = first_character(text);
        points += character.code_point;
        text.remove_prefix(character.length_bytes);
    }
    return points;
}

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        const DecodedCharacter character = first_character(text);
        if (!character.is_utf8)
            return false;
        text.remove_prefix(character.length_bytes);
    }
    return true;
}

std::string to_nfc(std::string_view text) {
    return is_all_ascii(text) ? std::string(text) : map_characters(text, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
}

std::string case_folded(std::string_view name) {
    return is_all_ascii(name) ? lower_case(name)
                              : map_characters(name, UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
}

} // namespace glibview
