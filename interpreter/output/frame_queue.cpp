#include "output/frame_queue.hpp"

#include <system_error>

namespace glibview::output {

FrameQueue::FrameQueue(unsigned thread_count, Work work) : work_(std::move(work)) {
    threads_.reserve(thread_count);
    try {
        while (threads_.size() < thread_count)
            threads_.emplace_back([this] { run_worker(); });
    } catch (const std::system_error&) { // The queue works with fewer threads, or with none.
        return;
    }
}

FrameQueue::~FrameQueue() {
    {
        const std::lock_guard lock(mutex_);
        waiting_.clear();
    }
    static_cast<void>(finish());
}

Status FrameQueue::add(image::Picture frame) {
    constexpr std::size_t max_waiting = 2;
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return waiting_.size() < max_waiting; });
    if (!status_)
        return status_;
    waiting_.push_back(std::move(frame));
    ++added_;
    if (threads_.empty())
        work_on_oldest(lock);
    changed_.notify_all();
    return status_;
}

Status FrameQueue::finish() {
    {
        const std::lock_guard lock(mutex_);
        closed_ = true;
    }
    changed_.notify_all();
    for (std::thread& thread : threads_)
        thread.join();
    threads_.clear();
    return status_;
}

void FrameQueue::run_worker() {
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [this] { return closed_ || !waiting_.empty(); });
        if (waiting_.empty())
            return;
        work_on_oldest(lock);
    }
}

void FrameQueue::work_on_oldest(std::unique_lock<std::mutex>& lock) {
    const image::Picture frame = std::move(waiting_.front());
    waiting_.pop_front();
    const std::size_t number = added_ - waiting_.size();
    changed_.notify_all();

    lock.unlock();
    Status done;
    try {
        done = work_(number, frame);
    } catch (const std::bad_alloc&) {
        done = Failure{"out of memory"};
    }
    lock.lock();

    if (status_ && !done) {
        status_ = std::move(done);
        waiting_.clear();
        changed_.notify_all();
    }
}

} // namespace glibview::output
