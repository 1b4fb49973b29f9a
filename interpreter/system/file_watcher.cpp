#include "system/file_watcher.hpp"

#include <utility>

namespace glibview {

FileWatcher::FileWatcher(std::function<void()> wake)
    : wake_(std::move(wake)), thread_(&FileWatcher::work, this) {}

FileWatcher::~FileWatcher() {
    {
        const std::scoped_lock lock(mutex_);
        is_stopping_ = true;
    }
    has_work_.notify_one();
    waiter_.interrupt();
    thread_.join();
}

void FileWatcher::watch(std::map<Path, FileStamp> stamps) {
    {
        const std::scoped_lock lock(mutex_);
        next_ = std::move(stamps);
        has_changed_ = false;
    }
    has_work_.notify_one();
    waiter_.interrupt();
}

bool FileWatcher::take_change() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(has_changed_, false);
}

void FileWatcher::work() {
    std::optional<std::map<Path, FileStamp>> stamps;
    std::unique_lock lock(mutex_);
    while (true) {
        has_work_.wait(lock, [&] { return stamps || next_ || is_stopping_; });
        if (is_stopping_)
            return;
        if (next_)
            stamps = std::exchange(next_, std::nullopt);
        lock.unlock();
        const bool differs = stamps && waiter_.wait(*stamps);
        lock.lock();
        if (differs && !next_) {
            stamps.reset();
            has_changed_ = true;
            wake_();
        }
    }
}

} // namespace glibview
