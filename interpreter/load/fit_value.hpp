#pragma once

#include "glsl/semantics/type.hpp"
#include "scene/parameter.hpp"

#include <optional>

namespace glibview {

/// `value` as a uniform of `type` receives it: an int truncated, a bool 0 or 1, a colour given or denied its
/// alpha. An array may get only its first elements. Nothing, if the numbers are too few or too many.
std::optional<Value> fit_value(Value value, const glsl::Type& type);

/// An int, a uint, or a sampler's unit.
bool holds_whole_numbers(const glsl::Type& type);

} // namespace glibview
