#pragma once

#include "grade/scene_result.hpp"

#include <chrono>
#include <functional>

// The order in which a class's scenes are checked. First all of them are checked, several at a time. Then
// each one whose failure may not be its own fault, such as a timeout on a busy machine, is checked once more
// with nothing else running.
namespace glibview::grade {

/// Callbacks that report the progress. They are called from one thread at a time.
struct CheckListener {
    std::function<void(const SceneResult&)> on_result; ///< Called in the order of the scenes.
    std::function<void(std::size_t done)> on_progress;
};

struct CheckAttempt {
    SceneResult result;
    bool deserves_retry = false;
    bool has_reset_gpu = false;
};

/// Checks the scene with that index. Each checker is used by only one thread.
using SceneChecker = std::function<CheckAttempt(std::size_t scene)>;

struct CheckSchedule {
    std::size_t scenes = 0;
    std::size_t jobs = 1;
    /// Makes a checker. `others` is the number of other checkers that will run at the same time.
    std::function<SceneChecker(std::size_t others)> make_checker;
    /// No scene is started this soon after a reset of the GPU. Windows stops the whole machine after six
    /// resets in a minute.
    std::chrono::milliseconds pause_after_reset{15'000};
};

/// Checks every scene. If there is no OpenGL, the results end with the first one that says so.
std::vector<SceneResult> run_checks(const CheckSchedule& schedule, const CheckListener& listener);

} // namespace glibview::grade
