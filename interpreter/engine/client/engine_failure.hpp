#pragma once

#include "engine/requests.hpp"

namespace glibview::engine {

/// What an engine is doing. A failure is blamed on this.
enum class EngineActivity { loading, compiling, drawing, explaining };

EngineActivity activity_of(const Request& request);

/// Returns words for a message, such as "drawing this scene".
std::string_view to_string(EngineActivity activity);

/// Why an engine gives no more answers.
struct EngineFailure {
    /// `load_error` is any other failure to load or compile a scene, such as having no OpenGL. `timeout` and
    /// `interruption` (Ctrl+C) come only from a BlockingClient.
    enum class Kind { crash, gpu_reset, out_of_memory, load_error, timeout, interruption };

    Kind kind = Kind::crash;
    /// How the process ended, such as "signal 11", for a crash. For any other kind, a whole message.
    std::string cause;
    std::string stderr_text; ///< What the process printed on its standard error, unless it shares ours.
    EngineActivity activity = EngineActivity::drawing;
    /// True if the OpenGL context was lost between requests, so that the scene is not to blame.
    bool context_lost_while_idle = false;

    /// The error to show the user. The caller must give it a location.
    Failure diagnostic() const;
};

/// Describes an engine that has sent `failure` in a fatal reply.
EngineFailure engine_failure_from(const Failure& failure, EngineActivity activity);

} // namespace glibview::engine
