#pragma once

#include <string>
#include <string_view>

/// One character decoded from UTF-8. A byte that is not part of a valid character is read as the Latin-1
/// character of that number, which is usually what an editor that doesn't save UTF-8 meant.
namespace glibview {

struct DecodedCharacter {
    char32_t code_point = 0;
    std::size_t length_bytes = 1;
    bool is_utf8 = true;
};

/// Decodes the first character of `text`, which must not be empty.
DecodedCharacter first_character(std::string_view text);

std::u32string code_points(std::string_view text);

bool is_utf8(std::string_view text);

/// Converts to Unicode's normalization form NFC. A Mac stores "é" in a file's name as "e" and an accent, and
/// a keyboard types it as one character. Both become the one character.
std::string to_nfc(std::string_view text);

/// A key that is equal for names that differ only in letter case, in any script, or in how their accents are
/// stored. "É.frag" gives "é.frag". Its length may differ from that of `name`.
std::string case_folded(std::string_view name);

} // namespace glibview
