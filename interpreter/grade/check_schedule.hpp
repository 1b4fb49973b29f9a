#pragma once

#include "grade/scene_result.hpp"

#include <chrono>
#include <functional>

// When each scene of a class is checked. First all are, several at a time. Then each one whose failure may
// not be its own fault, such as a timeout on a busy machine, is checked once more with nothing else running.
namespace glibview {

/// Hears of the work as it goes, from one thread at a time.
struct CheckListener {
    std::function<void(const SceneResult&)> on_result; ///< In the order of the scenes.
    std::function<void(std::size_t done)> on_progress;
};

struct CheckAttempt {
    SceneResult result;
    bool deserves_retry = false;
    bool has_reset_gpu = false;
};

/// Checks the scene of that index. Only one thread uses each of these.
using SceneChecker = std::function<CheckAttempt(std::size_t scene)>;

struct CheckSchedule {
    std::size_t scenes = 0;
    std::size_t jobs = 1;
    /// Makes a checker that will share the machine with `others` at a time.
    std::function<SceneChecker(std::size_t others)> make_checker;
    /// No scene is started this soon after a reset of the GPU. Windows stops the whole machine after six
    /// resets in a minute.
    std::chrono::milliseconds pause_after_reset{15'000};
};

/// The results end early, with the one that says so, if there is no OpenGL.
std::vector<SceneResult> run_checks(const CheckSchedule& schedule, const CheckListener& listener);

} // namespace glibview
