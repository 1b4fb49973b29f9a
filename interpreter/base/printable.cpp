#include "base/printable.hpp"

#include "base/unicode.hpp"

#include <fmt/format.h>

namespace glibview {
namespace {

template <class Substitute>
std::string substitute_controls(std::string_view text, Substitute substitute) {
    std::string shown;
    while (!text.empty()) {
        const DecodedCharacter character = first_character(text);
        const std::uint32_t code = character.code_point;
        if ((code < ' ' && code != '\t' && code != '\n') || (code >= 0x7F && code <= 0x9F))
            shown += substitute(code);
        else
            shown += text.substr(0, character.length_bytes);
        text.remove_prefix(character.length_bytes);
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
