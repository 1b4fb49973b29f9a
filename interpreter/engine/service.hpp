#pragma once

#include "engine/breakdown.hpp"

#include <atomic>
#include <utility>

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
        const auto finished = std::exchange(exchange_, nullptr);
        seconds_ = finished->seconds;
        std::optional<Reply>& reply = finished->reply;
        return reply ? std::optional(reply->template take<Answer>()) : std::nullopt;
    }

    /// The request and its state, for a caller that waits. It is null unless is_open().
    const Exchange* exchange() const { return exchange_.get(); }

    /// How long the engine took over the answer that was taken.
    double seconds() const { return seconds_; }

private:
    std::shared_ptr<Exchange> exchange_;
    double seconds_ = 0;
};

/// An engine that is never waited for. Requests are answered in order. One thread calls all of this.
class Service {
public:
    virtual ~Service() = default;

    /// Starts an engine if there is none, which knows no scene yet.
    template <class Asked>
    Pending<typename Asked::Answer> ask(Asked request) {
        return Pending<typename Asked::Answer>(post(std::move(request)));
    }

    /// Ends the engine. No request that is on its way gets an answer.
    virtual void abandon() = 0;

    /// Until this has been taken, no engine is started, and no request is answered.
    virtual std::optional<Breakdown> take_breakdown() = 0;

    /// Whether an answer has come since the last call. Those to ReadScene don't count, as they tick by.
    virtual bool take_news() = 0;

    virtual bool has_requests() const = 0;

    /// How long the request under way has taken, if the driver has it: reading files always ends.
    virtual std::optional<double> busy_seconds() const = 0;

    /// The total time that the engine has spent on requests. On a desktop it leaves out any time during which
    /// the program was paused, by Ctrl+Z or by closing a laptop.
    virtual double worked_seconds() const = 0;

private:
    virtual std::shared_ptr<Exchange> post(Request request) = 0;
};

} // namespace glibview::engine
