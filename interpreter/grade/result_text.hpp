#pragma once

#include "grade/scene_result.hpp"

namespace glibview {

/// For the terminal: a line for each scene that failed, is blank or has controls that do nothing; then the
/// counts.
std::string results_as_text(std::span<const SceneResult> results, bool strict);

} // namespace glibview
