#pragma once

#include <string>
#include <string_view>

namespace glibview {

std::string to_base64(std::string_view bytes);

} // namespace glibview
