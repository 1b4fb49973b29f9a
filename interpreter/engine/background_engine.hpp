#pragma once

#include "engine/engine_process.hpp"
#include "engine/service.hpp"

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace glibview::engine {

/// An EngineProcess, and a thread that waits for it.
class BackgroundEngine final : public Service {
public:
    /// `wake` is called on another thread, after each answer and after a breakdown.
    explicit BackgroundEngine(std::function<void()> wake, Invocation invocation = engine_invocation());
    ~BackgroundEngine() override;

    /// Ends the process, whatever it is doing.
    void abandon() override;
    std::optional<Breakdown> take_breakdown() override;
    bool take_news() override;
    bool has_requests() const override;
    std::optional<double> busy_seconds() const override;

private:
    using Time = std::chrono::steady_clock::time_point;

    std::shared_ptr<Exchange> post(Request request) override;
    void work();
    /// Until the process breaks down, or is no longer wanted.
    void converse(EngineProcess& process, std::unique_lock<std::mutex>& lock);
    void drop_requests();
    void alert_thread();

    const std::function<void()> wake_;
    const Invocation invocation_;
    mutable std::mutex mutex_;
    std::condition_variable has_work_;
    std::deque<std::shared_ptr<Exchange>> requests_; ///< The first is under way, if `sent_at_` is set.
    std::optional<Time> sent_at_;
    EngineProcess* process_ = nullptr; ///< The thread's, to wake it by.
    std::optional<Breakdown> breakdown_;
    bool has_news_ = false;
    bool is_abandoned_ = false;
    bool is_stopping_ = false;
    std::thread thread_; ///< Last, since it uses the rest.
};

} // namespace glibview::engine
