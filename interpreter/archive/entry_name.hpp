#pragma once

#include "base/result.hpp"

#include <string_view>

namespace glibview {

/// The path, in UTF-8, that a name in a zip stands for. A folder's ends in "/". It is empty for what macOS
/// adds.
Result<std::string> entry_path(std::string_view name);

} // namespace glibview
