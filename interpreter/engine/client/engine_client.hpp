#pragma once

#include "engine/client/engine_failure.hpp"

#include <atomic>
#include <utility>

namespace glibview::engine {

/// A request that has been sent. The caller's Pending and the client share it.
struct RequestState {
    explicit RequestState(Request asked) : request(std::move(asked)) {}

    const Request request;
    /// Neither `reply` nor `seconds` may be read until `is_finished` is set. There is no reply if the engine
    /// ended first.
    std::optional<Reply> reply;
    double seconds = 0;
    std::atomic<bool> is_finished = false;
};

/// An answer that has not arrived yet, like a future. If this object is destroyed, the answer is ignored.
template <class Answer>
class Pending {
public:
    Pending() = default;
    explicit Pending(std::shared_ptr<RequestState> request_state)
        : request_state_(std::move(request_state)) {}

    /// True until take() has returned the answer, or has found that there will be none.
    bool is_open() const { return request_state_ != nullptr; }

    /// Returns the answer the first time that it is called after the answer has arrived. It never waits.
    std::optional<Result<Answer>> take() {
        if (!request_state_ || !request_state_->is_finished)
            return std::nullopt;
        const auto finished = std::exchange(request_state_, nullptr);
        seconds_ = finished->seconds;
        std::optional<Reply>& reply = finished->reply;
        return reply ? std::optional(reply->template take<Answer>()) : std::nullopt;
    }

    /// The request and its state, for a caller that waits. It is null unless is_open().
    const RequestState* request_state() const { return request_state_.get(); }

    /// How long the engine worked on the answer that take() returned.
    double seconds() const { return seconds_; }

private:
    std::shared_ptr<RequestState> request_state_;
    double seconds_ = 0;
};

/// Sends requests to an engine, without waiting for the answers. Requests are answered in order, and all the
/// methods must be called from one thread. A desktop uses BackgroundEngine, and a web page uses LocalEngine.
class EngineClient {
public:
    virtual ~EngineClient() = default;

    /// Queues a request. If no engine is running, this starts one, which has no scene loaded.
    template <class Asked>
    Pending<typename Asked::Answer> ask(Asked request) {
        return Pending<typename Asked::Answer>(post(std::move(request)));
    }

    /// Ends the engine. No request that has been sent gets an answer.
    virtual void terminate() = 0;

    /// Returns the reason, once, if the engine has failed. Until the reason has been taken, no new engine is
    /// started and no request is answered.
    virtual std::optional<EngineFailure> take_failure() = 0;

    /// Whether an answer has arrived since the last call. Answers to LoadScene don't count, since they come
    /// many times a second during a load.
    virtual bool take_new_answers() = 0;

    virtual bool has_requests() const = 0;

    /// How long the engine has worked on the current request. There is no value if it is idle, or if it is
    /// loading files, which cannot hang.
    virtual std::optional<double> busy_seconds() const = 0;

    /// The total time that the engine has spent on requests. On a desktop it leaves out any time during which
    /// the program was paused, by Ctrl+Z or by closing a laptop.
    virtual double worked_seconds() const = 0;

private:
    virtual std::shared_ptr<RequestState> post(Request request) = 0;
};

} // namespace glibview::engine
