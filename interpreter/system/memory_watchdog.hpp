#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <thread>

namespace glibview::system {

/// Ends this process when its resident memory passes a limit, whatever its other threads are doing.
///
/// The system's own limits would not serve. They count address space, of which graphics drivers reserve far
/// more than they use, and macOS doesn't enforce them.
class MemoryWatchdog {
public:
    explicit MemoryWatchdog(int exit_code);
    ~MemoryWatchdog();

    /// With no limit the watchdog sleeps, and costs nothing.
    void set_limit(std::optional<std::uint64_t> bytes);

private:
    void watch();

    const int exit_code_;
    std::mutex mutex_;
    std::condition_variable has_changed_;
    std::optional<std::uint64_t> limit_bytes_;
    bool is_stopping_ = false;
    std::thread thread_; ///< Declared last, since the thread uses the other members.
};

} // namespace glibview::system
