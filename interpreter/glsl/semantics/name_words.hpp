#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace glibview::glsl {

/// The words of a name, in lower case and without digits: "uLight0PosX" and "u_light[0].pos_x" both give
/// light, pos and x. A first word that is among `prefixes`, such as "u a", is left out unless it is the only
/// one.
std::vector<std::string> words_of_name(std::string_view name, std::string_view prefixes);

} // namespace glibview::glsl
