#pragma once

#include "ui/context.hpp"
#include "ui/widgets/gui.hpp"

namespace glibview::ui {

/// The entry point of the desktop's view of app/. It uses Dear ImGui, an immediate-mode GUI: there are no
/// widget objects, and in each frame the functions of panels/ describe the whole window again from the view
/// models. What the user does goes back as commands. This layer decides only where things are and how they
/// look. It shows the latest picture that has arrived, so a slow shader or a crashed driver can't freeze the
/// window.
///
/// FrameLoop knows when a frame is due, and draws it. It never waits: its owner sleeps. Call poll() after
/// each event, and draw() once next_frame_time() has come.
class FrameLoop {
public:
    FrameLoop(DesktopPlatform& platform, app::Application& application);

    /// Opens the scene that the options name, or one that was dropped. Without either, asks the user.
    void open_first_scene(const app::StartOptions& options);

    void poll();

    /// The wall_clock() time at which the next frame is due. Infinite while nothing moves.
    double next_frame_time();
    void draw();

    /// Call drop_gui() when the panels' OpenGL context is lost, and restore_gui() once there is a new one.
    /// Nothing may be drawn in between.
    void drop_gui();
    void restore_gui();

private:
    void fit_window_to_scene();
    void send_dropped_files();
    void set_held(bool is_held);
    void draw_panels(const app::ViewModels& models);

    DesktopPlatform& platform_;
    app::Application& application_;
    std::unique_ptr<Gui> gui_;
    Layout layout_;
    int pending_redraws_ = 0;
    double drawn_at_ = 0;
    double presented_at_ = 0;
    bool is_in_draw_ = false;
    bool is_held_ = false;
    std::size_t scene_serial_ = 0;
    bool awaits_first_size_ = false; ///< The window was started with a scene, which has not yet been loaded.
    std::optional<glm::ivec2> sized_for_;
};

} // namespace glibview::ui
