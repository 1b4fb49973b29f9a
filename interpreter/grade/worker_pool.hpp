#pragma once

#include "grade/grading_options.hpp"
#include "grade/scene_result.hpp"

#include <functional>

namespace glibview {

/// Hears of the work as it goes, from one thread at a time.
struct CheckListener {
    std::function<void(const SceneResult&)> on_result; ///< In the order of the scenes.
    std::function<void(std::size_t done)> on_progress;
};

/// Checks each scene in a process of its own, several at a time. The results end early, with the one that
/// says so, if there is no OpenGL.
std::vector<SceneResult> check_in_workers(std::span<const FoundScene> scenes, const GradingOptions& options,
                                          const CheckListener& listener);

} // namespace glibview
