#pragma once

#include "grade/scene_result.hpp"

namespace glibview {

/// What --json prints; docs/instructors/grading.md describes it. Bytes that are not UTF-8 become U+FFFD.
std::string results_as_json(std::span<const SceneResult> results, const Diagnostics& notes, bool strict,
                            bool with_effects);

} // namespace glibview
