#pragma once

#include <string>
#include <string_view>

namespace glibview {

/// Makes text safe to print. Tabs become spaces, so that an underline lines up. Other control characters,
/// which could command a terminal, become '?'.
std::string printable(std::string_view text);

/// Replaces each control character, except tab and line feed, with `substitute`. That includes U+0080 to
/// U+009F, and the bytes 0x80 to 0x9F where they are not part of a UTF-8 character.
std::string with_controls_replaced(std::string_view text, char substitute);

/// Escapes the control characters that JSON allows unescaped in a string, as in "\u009b". The JSON's meaning
/// does not change.
std::string printable_json(std::string_view json);

} // namespace glibview
