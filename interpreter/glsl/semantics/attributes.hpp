#pragma once

#include "glsl/semantics/program.hpp"
#include "glsl/semantics/shader.hpp"
#include "scene/attribute.hpp"

namespace glibview::glsl {

/// The vertex attribute that feeds an input.
/// The input's name decides, and failing that, location 0 gets the position.
std::optional<scene::Attribute> attribute_feeding(const Shader& vertex, const Variable& variable);

/// Whether an input that the shader reads is fed only because names are guessed.
bool has_guessed_attributes(const Shader& vertex);

std::optional<Location> find_first_read(const Shader& vertex, scene::Attribute attribute);

/// Where the vertex shader first reads an attribute,
/// unless the value is only copied from variable to variable.
std::optional<Location> find_effective_read(const ShaderProgram& program, scene::Attribute attribute);

/// The words of a name, in lower case and without digits: "uLight0PosX" and "u_light[0].pos_x" both give
/// light, pos and x. A first word that is among `prefixes`, such as "u a",
/// is left out unless it is the only one.
std::vector<std::string> words_of_name(std::string_view name, std::string_view prefixes);

} // namespace glibview::glsl
