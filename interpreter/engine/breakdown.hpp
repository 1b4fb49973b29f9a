#pragma once

#include "engine/requests.hpp"

namespace glibview::engine {

enum class Activity { reading, compiling, drawing, explaining };

Activity activity_of(const Request& request);

/// "drawing this scene", or the like.
std::string_view to_string(Activity activity);

/// Why an engine gives no more answers.
struct Breakdown {
    /// A refusal is any other failure to read or prepare a scene, such as having no OpenGL.
    enum class Kind { crash, gpu_reset, out_of_memory, refusal, timeout, interruption };

    Kind kind = Kind::crash;
    std::string cause;      ///< For a crash, "signal 11"; otherwise a whole message.
    std::string last_words; ///< On its standard error, unless that is shared.
    Activity activity = Activity::drawing;
    bool is_innocent = false; ///< It lost its context between requests, so the scene is not to blame.

    /// What to tell the user. It has no place.
    Failure failure() const;
};

/// The breakdown of an engine whose last reply was `failure`.
Breakdown breakdown_after(const Failure& failure, Activity activity);

} // namespace glibview::engine
