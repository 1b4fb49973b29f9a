#pragma once

#include "load/scene_summary.hpp"

namespace glibview {

/// "0.25", "3", "true" or "1, 0.5, 0", as a uniform of `type` receives it.
std::string format_value(const Value& value, const glsl::Type& type);

/// "uAd = 0.1" for each slider, checkbox, colour, keyed or user-set value, for printing on a picture.
std::vector<std::string> value_labels(const SceneSummary& loaded, const Values& values, double seconds);

} // namespace glibview
