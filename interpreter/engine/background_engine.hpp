#pragma once

#include "engine/engine_process.hpp"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace glibview::engine {

/// A request on its way.
struct Exchange {
    explicit Exchange(Request asked) : request(std::move(asked)) {}

    const Request request;
    /// These two are not to be read until it is over. There is no reply if the engine ended first.
    std::optional<Reply> reply;
    double seconds = 0;
    std::atomic<bool> is_over = false;
};

/// An answer to come. Drop it, and the answer is ignored.
template <class Answer>
class Pending {
public:
    Pending() = default;
    explicit Pending(std::shared_ptr<Exchange> exchange) : exchange_(std::move(exchange)) {}

    /// Until take() has found that the answer is there, or never will be.
    bool is_open() const { return exchange_ != nullptr; }

    /// The answer, once.
    std::optional<Result<Answer>> take() {
        if (!exchange_ || !exchange_->is_over)
            return std::nullopt;
        const auto exchange = std::exchange(exchange_, nullptr);
        seconds_ = exchange->seconds;
        std::optional<Reply>& reply = exchange->reply;
        return reply ? std::optional(reply->template take<Answer>()) : std::nullopt;
    }

    /// How long the engine took over the answer that was taken.
    double seconds() const { return seconds_; }

private:
    std::shared_ptr<Exchange> exchange_;
    double seconds_ = 0;
};

/// An EngineProcess that is never waited for. Requests are answered in order. One thread calls all of this.
class BackgroundEngine {
public:
    /// `wake` is called on another thread, after each answer and after a breakdown.
    explicit BackgroundEngine(std::function<void()> wake, Invocation invocation = engine_invocation());
    ~BackgroundEngine();

    /// Starts a process if there is none, which knows no scene yet.
    template <class Asked>
    Pending<typename Asked::Answer> ask(Asked request) {
        return Pending<typename Asked::Answer>(post(std::move(request)));
    }

    /// Ends the process, whatever it is doing. No request that is on its way gets an answer.
    void abandon();

    /// Until this has been taken, no process is started, and no request is answered.
    std::optional<Breakdown> take_breakdown();

    /// Whether an answer has come since the last call. Those to ReadScene don't count, as they tick by.
    bool take_news();

    bool has_requests() const;

    /// How long the request under way has taken, if the driver has it: reading files always ends.
    std::optional<double> busy_seconds() const;

private:
    using Time = std::chrono::steady_clock::time_point;

    std::shared_ptr<Exchange> post(Request request);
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
