#pragma once

#include "engine/engine_process.hpp"

namespace glibview {

/// An engine that a subcommand waits for. A crash, a timeout and Ctrl+C are failures like any other, after
/// which it is lost, and gives no more answers.
class EngineClient {
public:
    enum class Loss { none, crash, reset, timeout, interruption };

    explicit EngineClient(const Invocation& invocation = engine::engine_invocation())
        : process_(invocation) {}

    /// For each request but the reading of files, which always ends.
    void limit_each_request(std::optional<double> seconds) { limit_ = seconds; }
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

    Loss loss() const { return loss_; }
    /// What it printed before a crash, unless its standard error is ours.
    std::string last_words() const { return process_.breakdown() ? process_.breakdown()->last_words : ""; }

    /// Nothing more will be asked.
    void dismiss() { process_.dismiss(); }

private:
    using Time = std::chrono::steady_clock::time_point;

    engine::Reply wait_for_reply();
    engine::Reply lose(Loss loss, std::string message);

    engine::EngineProcess process_;
    std::optional<double> limit_;
    std::optional<Time> limit_start_;
    Loss loss_ = Loss::none;
    Failure failure_;
};

} // namespace glibview
