#pragma once

#include "glsl/semantics/program.hpp"

namespace glibview::load {

/// Whether the shaders take a light's direction to lead to the light, as in `dot(normal, direction)`, or away
/// from it, as in `dot(normal, -direction)`. Nothing if no dot product or reflection tells.
std::optional<bool> points_to_light(const glsl::ShaderProgram& shaders, const glsl::Uniform& direction);

} // namespace glibview::load
