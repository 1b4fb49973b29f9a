#pragma once

// The Debug Adapter Protocol is how an editor's debugger talks to whatever it debugs. The editor sends
// requests, such as `next` and `variables`, and the adapter answers them, and sends an event whenever the
// program stops. Here the program is the recorded run of one pixel, so it is always stopped, and can also go
// backwards. Each invocation that made the pixel is shown as a thread. Every rule of stepping is in
// glsl/trace/. This adapter has no transport and no OpenGL: its host gives it each message as a string, and
// each trace when it has one, and sends on the strings that come back.
//
//     breakpoints.hpp     runs to a breakpoint
//     expression.hpp      a breakpoint's condition, or a watch
//     stopped_state.hpp   the call stack, the variables, and the values beside the lines

#include "base/files.hpp"
#include "glsl/trace/trace.hpp"

namespace glibview::dap {

class Adapter {
public:
    /// `files` says which shaders are the user's own. It must outlive this object.
    explicit Adapter(const Files& files);
    ~Adapter();

    /// Handles one message, and returns those to send back. `initialize` starts a new session.
    std::vector<std::string> handle(std::string_view message);

    /// Whether a session is under way, so that the host should trace the pixel that the user chooses.
    bool wants_traces() const;
    /// Takes the run of a pixel, or the reason why it has none. A later trace keeps the place in the run.
    std::vector<std::string> take_trace(const Result<glsl::PipelineTrace>& trace);

private:
    class Session;
    const Files& files_;
    std::unique_ptr<Session> session_;
};

} // namespace glibview::dap
