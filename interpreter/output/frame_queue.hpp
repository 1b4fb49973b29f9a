#pragma once

#include "base/result.hpp"
#include "image/image.hpp"

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace glibview::output {

/// A short queue that hands frames to worker threads.
/// After the first failure, the remaining frames are dropped.
class FrameQueue {
public:
    /// Frames are numbered from 1.
    using Work = std::function<Status(std::size_t number, const image::Picture& frame)>;

    /// With one thread, frames are processed in order. If no thread can be started, add() processes them.
    FrameQueue(unsigned thread_count, Work work);
    FrameQueue(const FrameQueue&) = delete;
    FrameQueue& operator=(const FrameQueue&) = delete;
    /// Waits only for work that has begun.
    ~FrameQueue();

    /// Waits while the queue is full. A failure may be an earlier frame's.
    Status add(image::Picture frame);

    /// Waits for all the work. Add nothing afterwards.
    Status finish();

    std::size_t frames_added() const { return added_; }

private:
    void run_worker();
    void work_on_oldest(std::unique_lock<std::mutex>& lock);

    Work work_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<image::Picture> waiting_;
    std::size_t added_ = 0;
    bool closed_ = false;
    Status status_;
    std::vector<std::thread> threads_;
};

} // namespace glibview::output
