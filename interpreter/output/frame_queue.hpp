#pragma once

#include "base/result.hpp"
#include "image/image.hpp"

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace glibview {

/// Hands frames to other threads, holding only a few. After the first failure it drops the rest.
class FrameQueue {
public:
    /// Frames are numbered from 1.
    using Work = std::function<Status(std::size_t number, const Picture& frame)>;

    /// With one thread, the work is done in order. If none can be started, add() does it.
    FrameQueue(unsigned thread_count, Work work);
    FrameQueue(const FrameQueue&) = delete;
    FrameQueue& operator=(const FrameQueue&) = delete;
    /// Waits only for work that has begun.
    ~FrameQueue();

    /// Waits while the queue is full. A failure may be an earlier frame's.
    Status add(Picture frame);

    /// Waits for all the work. Add nothing afterwards.
    Status finish();

    std::size_t frames_added() const { return added_; }

private:
    void serve();
    void work_on_oldest(std::unique_lock<std::mutex>& lock);

    Work work_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Picture> waiting_;
    std::size_t added_ = 0;
    bool closed_ = false;
    Status status_;
    std::vector<std::thread> threads_;
};

} // namespace glibview
