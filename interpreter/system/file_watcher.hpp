#pragma once

#include "system/change_waiter.hpp"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

namespace glibview {

/// Watches files on a thread of its own.
class FileWatcher {
public:
    /// `wake` is called on that thread, when there is a change to take.
    explicit FileWatcher(std::function<void()> wake);
    ~FileWatcher();

    /// Watches these in place of any others, until one differs from its stamp.
    void watch(std::map<Path, FileStamp> stamps);

    /// Whether one does. It says so once.
    bool take_change();

private:
    void work();

    std::function<void()> wake_;
    ChangeWaiter waiter_;
    std::mutex mutex_;
    std::condition_variable has_work_;
    std::optional<std::map<Path, FileStamp>> next_;
    bool has_changed_ = false;
    bool is_stopping_ = false;
    std::thread thread_; ///< Last, since it uses the rest.
};

} // namespace glibview
