#pragma once

#include "base/result.hpp"

#include <string_view>

namespace glibview {

/// The path, in UTF-8, that a name in a zip stands for. It is empty for a folder, and for what macOS adds.
Result<std::string> entry_path(std::string_view name);

} // namespace glibview
