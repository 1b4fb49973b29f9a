#pragma once

#include "engine/requests.hpp"

namespace glibview::engine {

enum class Activity { reading, compiling, drawing, explaining };

Activity activity_of(const Request& request);

/// "drawing this scene", or the like.
std::string_view to_string(Activity activity);

/// Why an engine gives no more answers.
struct Breakdown {
    bool is_crash = true;   ///< Or else a reset of the GPU, or a lack of memory.
    std::string cause;      ///< For a crash, "signal 11"; otherwise a whole message.
    std::string last_words; ///< On its standard error, unless that is shared.
    Activity activity = Activity::drawing;
    bool is_innocent = false; ///< It lost its context between requests, so the scene is not to blame.

    std::string message() const;
};

} // namespace glibview::engine
