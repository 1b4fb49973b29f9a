#pragma once

#include "ui/platform/platform.hpp"

struct GLFWwindow;

namespace glibview::ui {

/// A GLFW window, which starts hidden, and whose OpenGL context is always current.
class DesktopPlatform final : public PlatformBackend {
public:
    static Result<std::unique_ptr<DesktopPlatform>> create();
    ~DesktopPlatform() override;

    /// Replaces the window after a reset of the GPU has ended its context. The new window starts hidden.
    Status reopen();

    bool is_minimised() const;
    bool should_close() const;
    void show();

    DisplayScale density() const override;
    glm::ivec2 size_in_pixels() const override;
    double refresh_period() const override { return refresh_period_; }
    /// A maximised window is left alone.
    void resize(glm::vec2 points) override;
    void set_title(const std::string& title) override;
    void connect_gui() override;
    void disconnect_gui() override;
    void begin_frame() override;
    void end_frame(bool was_drawn) override;

    /// Handles events, first sleeping until there is one or `seconds` (which may be infinite) have passed.
    static void wait(double seconds);
    /// Makes wait() return. Any thread may call this.
    static void wake();

private:
    DesktopPlatform() = default;

    Status open();
    glm::ivec2 size_in_points() const;

    GLFWwindow* window_ = nullptr;
    std::string title_;
    double refresh_period_ = 1.0 / 60;
};

} // namespace glibview::ui
