#pragma once

#include "grade/check_schedule.hpp"
#include "grade/grading_options.hpp"

namespace glibview {

/// Checks each scene in a process of its own, several at a time. The results end early, with the one that
/// says so, if there is no OpenGL.
std::vector<SceneResult> check_in_workers(std::span<const FoundScene> scenes, const GradingOptions& options,
                                          const CheckListener& listener);

} // namespace glibview
