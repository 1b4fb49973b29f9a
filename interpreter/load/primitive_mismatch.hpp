#pragma once

#include "glsl/front_end.hpp"

namespace glibview {

/// Why OpenGL would refuse to draw `primitive` with these shaders, if it would.
std::optional<std::string> primitive_mismatch(const glsl::Program& shaders, Primitive primitive);

} // namespace glibview
