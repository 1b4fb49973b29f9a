#pragma once

#include "load/scene_summary.hpp"

namespace glibview::load {

/// Formats a value as a uniform of `type` receives it: "0.25", "3", "true" or "1, 0.5, 0".
std::string format_value(const scene::Value& value, const glsl::Type& type);

/// A label such as "uAd = 0.1" for each slider, checkbox, colour, animated value or value that the user has
/// set. These are printed on a picture.
std::vector<std::string> value_labels(const SceneSummary& loaded, const scene::Values& values,
                                      double seconds);

} // namespace glibview::load
