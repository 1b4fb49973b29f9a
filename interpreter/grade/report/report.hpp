#pragma once

#include "grade/scene_result.hpp"

namespace glibview {

/// A web page that needs no other file: each scene's picture, problems and controls, failures first.
/// `title` says what was checked.
std::string report_page(std::string_view title, std::span<const SceneResult> results, bool strict);

} // namespace glibview
