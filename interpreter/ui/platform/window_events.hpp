#pragma once

#include "base/files.hpp"
#include "ui/platform/input.hpp"

#include <glm/glm.hpp>

#include <chrono>
#include <functional>

namespace glibview::ui {

/// The window's events that have not been handled yet.
struct WindowEvents {
    std::deque<InputEvent> input;
    std::vector<Path> dropped;
    bool needs_redraw = false; ///< Something has happened that calls for a new frame.
    bool is_exposed = true;    ///< The screen may no longer have the last frame.
    /// Windows and macOS block the event loop while the user resizes the window, and call this meanwhile.
    std::function<void()> draw_now;
};

/// The scale factors of the window's screen (high DPI).
struct DisplayScale {
    float pixels_per_point = 1; ///< Points are the window system's units: 2 pixels on a Retina display.
    float zoom = 1;             ///< Points for each design unit (see dp()): 1.5 on Windows at 150%.

    bool operator==(const DisplayScale&) const = default;
};

/// A monotonic time in seconds, with an arbitrary zero.
inline double wall_clock() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace glibview::ui
