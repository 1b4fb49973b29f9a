#include "system/file_watcher.hpp"

#include "system/change_waiter.hpp"

#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

namespace glibview::system {
namespace {

class ThreadWatcher final : public FileWatcher {
public:
    explicit ThreadWatcher(std::function<void()> wake);
    ~ThreadWatcher() override;

    void watch(std::map<Path, FileStamp> stamps) override;
    bool take_change() override;

private:
    void work();

    std::function<void()> wake_;
    ChangeWaiter waiter_;
    std::mutex mutex_;
    std::condition_variable has_work_;
    std::optional<std::map<Path, FileStamp>> next_;
    bool has_changed_ = false;
    bool is_stopping_ = false;
    std::thread thread_; ///< Declared last, since the thread uses the other members.
};

ThreadWatcher::ThreadWatcher(std::function<void()> wake)
    : wake_(std::move(wake)), thread_(&ThreadWatcher::work, this) {}

ThreadWatcher::~ThreadWatcher() {
    {
        const std::scoped_lock lock(mutex_);
        is_stopping_ = true;
    }
    has_work_.notify_one();
    waiter_.interrupt();
    thread_.join();
}

void ThreadWatcher::watch(std::map<Path, FileStamp> stamps) {
    {
        const std::scoped_lock lock(mutex_);
        next_ = std::move(stamps);
        has_changed_ = false;
    }
    has_work_.notify_one();
    waiter_.interrupt();
}

bool ThreadWatcher::take_change() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(has_changed_, false);
}

void ThreadWatcher::work() {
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

} // namespace

std::unique_ptr<FileWatcher> make_file_watcher(std::function<void()> wake) {
    return std::make_unique<ThreadWatcher>(std::move(wake));
}

} // namespace glibview::system
