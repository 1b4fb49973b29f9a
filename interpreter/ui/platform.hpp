#pragma once

#include "base/files.hpp"
#include "ui/input.hpp"

#include <glm/glm.hpp>

#include <chrono>
#include <functional>
#include <memory>

namespace glibview::ui {

/// What has happened to the window, and not yet been dealt with.
struct Inbox {
    std::deque<InputEvent> input;
    std::vector<Path> dropped;
    bool disturbed = false; ///< By anything at all that calls for a frame.
    bool is_exposed = true; ///< The screen may no longer have the last frame.
    /// Windows and macOS keep the thread while the user resizes the window, and call this instead.
    std::function<void()> draw_now;
};

/// How large things are on the window's screen.
struct Density {
    float pixels_per_point = 1; ///< Points are the window system's units: 2 pixels on a Retina display.
    float zoom = 1;             ///< Points for each of the design's units: 1.5 on Windows at 150%.

    bool operator==(const Density&) const = default;
};

/// Where the panels are drawn, and input comes from: a desktop's window, or a canvas in a web page.
class Platform {
public:
    Platform() = default;
    virtual ~Platform() = default;
    Platform(const Platform&) = delete;
    Platform& operator=(const Platform&) = delete;

    Inbox& inbox() { return inbox_; }

    virtual Density density() const = 0;
    virtual glm::ivec2 size_in_pixels() const = 0;
    /// Seconds between the screen's refreshes.
    virtual double refresh_period() const = 0;

    /// As near to `points` as is allowed.
    virtual void resize(glm::vec2 points) = 0;
    virtual void set_title(const std::string& title) = 0;

    /// Dear ImGui's back ends, for its current context.
    virtual void connect_gui() = 0;
    virtual void disconnect_gui() = 0;
    /// Between these two, the panels' OpenGL context is current.
    virtual void begin_frame() = 0;
    virtual void end_frame(bool was_drawn) = 0;

private:
    Inbox inbox_;
};

/// In seconds, from no time in particular.
inline double wall_clock() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace glibview::ui
