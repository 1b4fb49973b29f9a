#pragma once

#include "glsl/semantics/program.hpp"
#include "glsl/semantics/shader.hpp"
#include "scene/attribute.hpp"

namespace glibview::glsl {

/// What feeds a variable of the vertex stage: told by its name, or else the position for location 0.
std::optional<Attribute> attribute_feeding(const Shader& vertex, const Variable& variable);

/// Whether an input that it reads is fed only because names are guessed.
bool has_guessed_attributes(const Shader& vertex);

std::optional<Location> find_first_read(const Shader& vertex, Attribute attribute);

/// The same, unless it is only copied from variable to variable.
std::optional<Location> find_effective_read(const Program& program, Attribute attribute);

} // namespace glibview::glsl
