#pragma once

namespace glibview {

/// False in a web page, where no message may advise an option.
#ifdef __EMSCRIPTEN__
inline constexpr bool has_command_line = false;
#else
inline constexpr bool has_command_line = true;
#endif

} // namespace glibview
