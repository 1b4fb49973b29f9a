#pragma once

#include "glsl/semantics/type.hpp"
#include "scene/parameter.hpp"

#include <optional>

namespace glibview::load {

/// Converts `value` to what a uniform of `type` receives: an int is truncated, a bool is 0 or 1, and a colour
/// gains or loses its alpha. An array may get only its first elements. Returns nothing if there are too few
/// or too many numbers.
std::optional<scene::Value> convert_to_type(scene::Value value, const glsl::Type& type);

/// True for an int, a uint, or a sampler, whose value is its unit.
bool holds_whole_numbers(const glsl::Type& type);

} // namespace glibview::load
