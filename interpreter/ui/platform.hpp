#pragma once

#include "base/files.hpp"
#include "ui/input.hpp"

#include <glm/glm.hpp>

#include <functional>
#include <memory>

struct GLFWwindow;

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

/// The window, hidden at first, with its OpenGL context current.
class Platform {
public:
    static Result<std::unique_ptr<Platform>> create();
    ~Platform();
    Platform(const Platform&) = delete;
    Platform& operator=(const Platform&) = delete;

    /// Puts a new window, hidden at first, in place of one whose context a reset of the GPU has ended.
    Status reopen();

    GLFWwindow* handle() const { return window_; }
    Inbox& inbox() { return inbox_; }

    Density density() const;
    glm::ivec2 size_in_pixels() const;
    bool is_minimised() const;
    bool should_close() const;
    /// Seconds between the screen's refreshes.
    double refresh_period() const { return refresh_period_; }

    /// As near to `points` as the screen allows. A maximised window is left alone.
    void resize(glm::vec2 points);
    void show();
    void set_title(const std::string& title);
    void present();

    /// Handles events, first sleeping until there is one or `seconds` (which may be infinite) have passed.
    static void wait(double seconds);
    /// Ends a wait. Any thread may call it.
    static void wake();
    static double now();

private:
    Platform() = default;

    Status open();
    glm::ivec2 size_in_points() const;

    GLFWwindow* window_ = nullptr;
    Inbox inbox_;
    std::string title_;
    double refresh_period_ = 1.0 / 60;
};

} // namespace glibview::ui
