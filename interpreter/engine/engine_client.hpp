#pragma once

#include "engine/engine_process.hpp"

namespace glibview {

/// An engine that a subcommand waits for. A crash, a timeout and Ctrl+C are failures like any other, after
/// which it is lost, and gives no more answers.
///
/// Time limits count only the time that is spent waiting for the engine. Time during which this process is
/// paused, by Ctrl+Z or by closing a laptop, doesn't count.
class EngineClient {
public:
    enum class Loss { none, crash, reset, out_of_memory, timeout, interruption };

    explicit EngineClient(Invocation invocation = engine::engine_invocation());

    /// For each request but the reading of files, which always ends.
    void limit_each_request(std::optional<double> seconds) { limit_seconds_ = seconds; }
    /// For all requests together, from now.
    void limit_from_now(double seconds);

    /// The engine works on it until receive(), and so may we.
    void send(const engine::Request& request);

    template <class Answer>
    Result<Answer> receive() {
        return wait_for_reply().take<Answer>();
    }

    template <class Request>
    Result<typename Request::Answer> ask(Request request) {
        send(std::move(request));
        return receive<typename Request::Answer>();
    }

    /// The time that has been spent waiting for answers, in all.
    double waited_seconds() const { return waited_seconds_; }
    double slowest_answer_seconds() const { return slowest_answer_seconds_; }

    Loss loss() const { return loss_; }
    /// What it printed before a crash, unless its standard error is ours.
    std::string last_words() const { return process_->breakdown() ? process_->breakdown()->last_words : ""; }

    /// Replaces the engine with a new one, which knows no scene.
    void restart();

    /// Nothing more will be asked.
    void dismiss() { process_->dismiss(); }

private:
    engine::Reply wait_for_reply();
    engine::Reply lose(Loss loss, Failure failure);

    Invocation invocation_;
    std::optional<engine::EngineProcess> process_;
    double waited_seconds_ = 0;
    double slowest_answer_seconds_ = 0;
    std::optional<double> limit_seconds_;
    std::optional<double> limit_start_seconds_; ///< On the clock of `waited_seconds_`.
    Loss loss_ = Loss::none;
    Failure failure_;
};

} // namespace glibview
