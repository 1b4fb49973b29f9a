#pragma once

#include <string>
#include <string_view>

namespace glibview {

/// Tabs become spaces, so that an underline lines up; other controls, which could command a terminal, '?'.
std::string printable(std::string_view text);

/// Puts `substitute` for each control but tab and line feed. That includes U+0080 to U+009F, and the bytes
/// 0x80 to 0x9F where they are no part of a UTF-8 character.
std::string with_controls_replaced(std::string_view text, char substitute);

/// The same JSON, with "\u009b" and the like for the controls that JSON lets a string hold unescaped.
std::string printable_json(std::string_view json);

} // namespace glibview
