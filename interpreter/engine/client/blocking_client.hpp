#pragma once

#include "engine/client/background_engine.hpp"

namespace glibview::engine {

/// Waits for the answers of a BackgroundEngine, as a subcommand must. A crash, a timeout and Ctrl+C come back
/// as failures like any other. After one of those, every request fails in the same way until restart().
///
/// Time limits are measured by worked_seconds(), so they count no time during which the engine is idle or
/// this process is paused.
class BlockingClient {
public:
    explicit BlockingClient(system::ProcessSpec process_spec = engine::engine_process_spec());

    /// Sets a time limit for each request. Loading a scene's files has none, since that always ends.
    void limit_each_request(std::optional<double> seconds) { limit_seconds_ = seconds; }
    /// Sets one time limit for all later requests together.
    void limit_from_now(double seconds);

    /// Starts a request, so that the caller can do other work until it calls wait(). Only one request may be
    /// under way at a time.
    template <class Request>
    engine::Pending<typename Request::Answer> send(Request request) {
        if (failure_)
            return {};
        sent_at_seconds_ = worked_seconds();
        return engine_.ask(std::move(request));
    }

    template <class Answer>
    Result<Answer> wait(engine::Pending<Answer> pending) {
        if (const engine::RequestState* request_state = pending.request_state())
            wait_for(*request_state);
        if (failure_)
            return failure_->diagnostic();
        return pending.take().value_or(Failure{"the engine gave no answer"});
    }

    template <class Request>
    Result<typename Request::Answer> ask(Request request) {
        return wait(send(std::move(request)));
    }

    double worked_seconds() const { return engine_.worked_seconds(); }
    double slowest_answer_seconds() const { return slowest_answer_seconds_; }

    /// Why the engine has stopped. There is no value while it still answers.
    const std::optional<engine::EngineFailure>& failure() const { return failure_; }
    bool has_failed_with(engine::EngineFailure::Kind kind) const {
        return failure_ && failure_->kind == kind;
    }

    /// Replaces the engine with a new one, which has no scene loaded.
    void restart();

    /// Lets the engine exit normally while the caller goes on, once there is nothing more to ask.
    void shut_down() { engine_.shut_down(); }

private:
    /// Returns when the request has a reply, or else when `failure_` is set.
    void wait_for(const engine::RequestState& request_state);
    bool is_past_limit(engine::EngineActivity activity) const;

    std::optional<double> limit_seconds_;
    std::optional<double> limit_start_seconds_; ///< Set if the limit is for all requests together.
    double sent_at_seconds_ = 0;
    double slowest_answer_seconds_ = 0;
    std::optional<engine::EngineFailure> failure_;
    std::mutex mutex_;
    std::condition_variable has_reply_;
    engine::BackgroundEngine engine_; ///< Declared last, since its thread uses the two members above.
};

} // namespace glibview::engine
