#pragma once

#include "engine/breakdown.hpp"
#include "system/process.hpp"

namespace glibview::engine {

/// The argument that makes glibview an engine for the process that started it.
constexpr std::string_view engine_flag = "--as-engine";

/// What such a process does. It returns when its parent has no more to ask.
void serve_requests();

/// glibview itself as an engine, sharing our standard error.
Invocation engine_invocation();

/// An Engine in a child process, which ends with this object or with our process, however that ends.
/// One request is under way at a time: send(), then receive().
class EngineProcess {
public:
    explicit EngineProcess(const Invocation& invocation);

    void send(const Request& request);

    /// Nothing if the time passes, wake() is called or the engine breaks down first. With no request under
    /// way, it waits for just those.
    std::optional<Reply> receive(Timeout timeout);

    /// Any thread may call it.
    void wake() { process_.wake(); }

    const std::optional<Breakdown>& breakdown() const { return breakdown_; }

    /// Closes the process's input, and waits a few seconds for it to exit normally.
    void shut_down();

private:
    std::optional<Reply> read_reply(Timeout timeout);
    void note_crash();

    ChildProcess process_;
    std::string header_;
    std::string body_;
    Activity activity_ = Activity::reading;
    std::optional<Breakdown> breakdown_;
};

} // namespace glibview::engine
