#pragma once

#include "load/loaded_scene.hpp"
#include "load/offered_uniforms.hpp"

#include <functional>

namespace glibview {

struct DrawInputs;

using OfferedValue = std::function<Value(const DrawInputs&)>;

/// How to find the value of one of a Program's uniforms. Empty if it is not offered.
OfferedValue offered_value(const LoadedScene& loaded, std::size_t program, const glsl::Uniform& uniform);

} // namespace glibview
