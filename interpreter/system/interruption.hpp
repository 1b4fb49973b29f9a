#pragma once

#include <vector>

namespace glibview {

/// While one lives, Ctrl+C and a request to terminate only raise a flag, so that work can stop tidily. More
/// signals often follow, as when a terminal closes, so one acts at once only if it comes five seconds after
/// the first. Keep it longer than whatever needs tidying.
class InterruptionGuard {
public:
    InterruptionGuard();
    InterruptionGuard(const InterruptionGuard&) = delete;
    InterruptionGuard& operator=(const InterruptionGuard&) = delete;
    /// Raises the signal that was held back, so that a shell sees how we ended.
    ~InterruptionGuard();

    static bool interrupted();

private:
    std::vector<int> guarded_;
};

} // namespace glibview
