#pragma once

#include "base/files.hpp"

#include <chrono>
#include <map>
#include <memory>

namespace glibview::system {

/// Sleeps until files change. The system's events wake it at once; a slow poll covers disks that send none.
class ChangeWaiter {
public:
    explicit ChangeWaiter(std::chrono::milliseconds poll_period = std::chrono::seconds(1));
    ~ChangeWaiter();

    /// Returns true once a stamp differs and the writing has paused; false if interrupted first.
    bool wait(const std::map<Path, FileStamp>& stamps);

    /// Ends the current wait(), or the next one if none is running. Any thread may call it.
    void interrupt();

private:
    struct Loop;
    std::unique_ptr<Loop> loop_;
};

} // namespace glibview::system
