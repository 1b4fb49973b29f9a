#pragma once

#include "engine/requests.hpp"

namespace glibview::engine {

/// What an engine is doing. A failure is blamed on this.
enum class Activity { reading, compiling, drawing, explaining };

Activity activity_of(const Request& request);

/// Returns words for a message, such as "drawing this scene".
std::string_view to_string(Activity activity);

/// Why an engine gives no more answers.
struct Breakdown {
    /// `load_error` is any other failure to load or compile a scene, such as having no OpenGL. `timeout` and
    /// `interruption` (Ctrl+C) come only from a BlockingClient.
    enum class Kind { crash, gpu_reset, out_of_memory, refusal, timeout, interruption };

    Kind kind = Kind::crash;
    /// How the process ended, such as "signal 11", for a crash. For any other kind, a whole message.
    std::string cause;
    std::string last_words; ///< What the process printed on its standard error, unless it shares ours.
    Activity activity = Activity::drawing;
    /// True if the OpenGL context was lost between requests, so that the scene is not to blame.
    bool is_innocent = false;

    /// The error to show the user. The caller must give it a location.
    Failure failure() const;
};

/// Describes an engine that has sent `failure` in a fatal reply.
Breakdown breakdown_after(const Failure& failure, Activity activity);

} // namespace glibview::engine
