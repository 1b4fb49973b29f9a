#pragma once

#include "glsl/semantics/type.hpp"
#include "scene/parameter.hpp"

#include <string>

/// Values for messages to suggest. Each fits its type, and hides nothing: a matrix is the identity.
namespace glibview {

/// Of a long or unsized array, only the first elements.
Value example_numbers(const glsl::Type& type);

/// As a .glib writes it: "0.5", "{1 1 1 1}", "[1 0 0 1]".
std::string example_constant(const glsl::Type& type);

/// The same, but a slider or a checkbox where the type allows one.
std::string example_control(const glsl::Type& type);

} // namespace glibview
