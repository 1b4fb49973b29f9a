#pragma once

#include "ui/platform/window_events.hpp"

#include <memory>

struct GLFWwindow;

namespace glibview::ui {

/// A GLFW window, which starts hidden, and whose OpenGL context is always current.
class DesktopPlatform {
public:
    static Result<std::unique_ptr<DesktopPlatform>> create();
    ~DesktopPlatform();
    DesktopPlatform(const DesktopPlatform&) = delete;
    DesktopPlatform& operator=(const DesktopPlatform&) = delete;

    WindowEvents& events() { return events_; }

    /// Replaces the window after a reset of the GPU has ended its context. The new window starts hidden.
    Status reopen();

    bool is_minimised() const;
    bool should_close() const;
    void show();

    DisplayScale density() const;
    glm::ivec2 size_in_pixels() const;
    /// Seconds between the screen's refreshes.
    double refresh_period() const { return refresh_period_; }
    /// Resizes the window to `points`, or as nearly as the system allows. A maximised window is left alone.
    void resize(glm::vec2 points);
    void set_title(const std::string& title);
    /// These two start and stop Dear ImGui's back ends, for its current context.
    void connect_gui();
    static void disconnect_gui();
    static void begin_frame();
    void present();

    /// Handles events, first sleeping until there is one or `seconds` (which may be infinite) have passed.
    static void wait(double seconds);
    /// Makes wait() return. Any thread may call this.
    static void wake();

private:
    DesktopPlatform() = default;

    Status open();
    glm::ivec2 size_in_points() const;

    GLFWwindow* window_ = nullptr;
    WindowEvents events_;
    std::string title_;
    double refresh_period_ = 1.0 / 60;
};

} // namespace glibview::ui
