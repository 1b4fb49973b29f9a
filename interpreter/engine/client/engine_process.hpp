#pragma once

#include "engine/client/engine_failure.hpp"
#include "system/process.hpp"

namespace glibview::engine {

/// The argument that makes glibview an engine for the process that started it.
constexpr std::string_view engine_flag = "--as-engine";

/// The main loop of an engine's process. It returns when the parent closes its standard input.
void serve_requests();

/// The command that starts glibview itself as an engine, sharing our standard error.
system::ProcessSpec engine_process_spec();

/// An Engine in a child process. The child ends when this object is destroyed, or when our process ends for
/// any reason. Only one request may be under way at a time: call send(), and then receive().
class EngineProcess {
public:
    explicit EngineProcess(const system::ProcessSpec& process_spec);

    void send(const Request& request);

    /// Waits for the reply. Returns nothing if the time passes, wake() is called or the engine fails first.
    /// With no request under way, it waits only for one of those three.
    std::optional<Reply> receive(system::Timeout timeout);

    /// Makes receive() return early. Any thread may call this.
    void wake() { process_.wake(); }

    const std::optional<EngineFailure>& failure() const { return failure_; }

    /// Closes the process's input, and waits a few seconds for it to exit normally.
    void shut_down();

private:
    std::optional<Reply> read_reply(system::Timeout timeout);
    void record_crash();

    system::ChildProcess process_;
    std::string header_;
    std::string body_;
    EngineActivity activity_ = EngineActivity::loading;
    std::optional<EngineFailure> failure_;
};

} // namespace glibview::engine
