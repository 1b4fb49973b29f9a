#pragma once

#include "base/files.hpp"
#include "ui/platform/input.hpp"

#include <glm/glm.hpp>

#include <chrono>
#include <functional>
#include <memory>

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

/// Where the panels are drawn, and input comes from: a desktop's window, or a canvas in a web page.
class PlatformBackend {
public:
    PlatformBackend() = default;
    virtual ~PlatformBackend() = default;
    PlatformBackend(const PlatformBackend&) = delete;
    PlatformBackend& operator=(const PlatformBackend&) = delete;

    WindowEvents& events() { return events_; }

    virtual DisplayScale density() const = 0;
    virtual glm::ivec2 size_in_pixels() const = 0;
    /// Seconds between the screen's refreshes.
    virtual double refresh_period() const = 0;

    /// Resizes the window to `points`, or as nearly as the system allows.
    virtual void resize(glm::vec2 points) = 0;
    virtual void set_title(const std::string& title) = 0;

    /// These two start and stop Dear ImGui's back ends, for its current context.
    virtual void connect_gui() = 0;
    virtual void disconnect_gui() = 0;
    /// The panels' OpenGL context is current from begin_frame() to end_frame().
    virtual void begin_frame() = 0;
    virtual void end_frame(bool was_drawn) = 0;

private:
    WindowEvents events_;
};

/// A monotonic time in seconds, with an arbitrary zero.
inline double wall_clock() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace glibview::ui
