#pragma once

#include "glsl/semantics/type.hpp"
#include "scene/parameter.hpp"

#include <string>

/// Example values for messages to suggest. Each fits its type, and hides no shape: a matrix is the identity.
namespace glibview::load {

/// The numbers of an example value. A long or unsized array gets only its first elements.
scene::Value example_numbers(const glsl::Type& type);

/// An example value as a .glib writes it: "0.5", "{1 1 1 1}" or "[1 0 0 1]".
std::string example_constant(const glsl::Type& type);

/// An example slider or checkbox where the type allows one, and otherwise example_constant().
std::string example_control(const glsl::Type& type);

} // namespace glibview::load
