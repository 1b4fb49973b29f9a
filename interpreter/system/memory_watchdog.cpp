#include "system/memory_watchdog.hpp"

#include <uv.h>

#include <cstdlib>

namespace glibview::system {

MemoryWatchdog::MemoryWatchdog(int exit_code)
    : exit_code_(exit_code), thread_(&MemoryWatchdog::watch, this) {}

MemoryWatchdog::~MemoryWatchdog() {
    {
        const std::scoped_lock lock(mutex_);
        is_stopping_ = true;
    }
    has_changed_.notify_one();
    thread_.join();
}

void MemoryWatchdog::set_limit(std::optional<std::uint64_t> bytes) {
    const std::scoped_lock lock(mutex_);
    limit_bytes_ = bytes;
    if (bytes)
        has_changed_.notify_one();
}

void MemoryWatchdog::watch() {
    constexpr std::chrono::milliseconds period{20};
    std::unique_lock lock(mutex_);
    while (!is_stopping_) {
        if (std::size_t resident_bytes = 0;
            limit_bytes_ && uv_resident_set_memory(&resident_bytes) == 0 && resident_bytes > *limit_bytes_)
            std::_Exit(exit_code_);
        has_changed_.wait_for(lock, period, [this] { return is_stopping_; });
        has_changed_.wait(lock, [this] { return limit_bytes_ || is_stopping_; });
    }
}

} // namespace glibview::system
