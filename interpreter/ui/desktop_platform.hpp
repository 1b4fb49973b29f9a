#pragma once

#include "ui/platform.hpp"

struct GLFWwindow;

namespace glibview::ui {

/// A window, hidden at first, whose OpenGL context is always current.
class DesktopPlatform final : public Platform {
public:
    static Result<std::unique_ptr<DesktopPlatform>> create();
    ~DesktopPlatform() override;

    /// Puts a new window, hidden at first, in place of one whose context a reset of the GPU has ended.
    Status reopen();

    bool is_minimised() const;
    bool should_close() const;
    void show();

    Density density() const override;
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
    /// Ends a wait. Any thread may call it.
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
