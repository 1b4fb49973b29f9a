#pragma once

#include <atomic>

namespace glibview {

/// The progress of a long task, shared between the task and the thread that waits for it.
struct Progress {
    std::atomic<float> fraction = 0;     ///< How much of the current model has been read, from 0 to 1.
    std::atomic<bool> cancelled = false; ///< Once this is set, the task soon ends with an error.
};

} // namespace glibview
