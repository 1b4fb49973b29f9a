#pragma once

#include <string_view>

namespace glibview {

/// A file built into the program: anything under "shaders/" or "docs/reference/codes/", "fonts/text.ttf",
/// "fonts/code.ttf", or "report/" and the name of a web file in grade/report. Empty for any other name.
std::string_view embedded_file(std::string_view name);

} // namespace glibview
