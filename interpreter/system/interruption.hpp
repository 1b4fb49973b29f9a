#pragma once

#include <vector>

namespace glibview::system {

/// While a guard exists, Ctrl+C and a request to terminate only set a flag, so that work can stop cleanly.
/// More signals often follow, as when a terminal closes, so a later signal ends the process only if it comes
/// five seconds after the first. The guard must outlive whatever needs cleaning up.
class InterruptionGuard {
public:
    InterruptionGuard();
    InterruptionGuard(const InterruptionGuard&) = delete;
    InterruptionGuard& operator=(const InterruptionGuard&) = delete;
    /// Raises the deferred signal, so that a shell sees how the process ended.
    ~InterruptionGuard();

    static bool interrupted();

private:
    std::vector<int> guarded_;
};

} // namespace glibview::system
