#pragma once

#include "ui/widgets/gui.hpp"
#include "ui/workspace.hpp"

#include <cmath>

namespace glibview::ui {

/// The entry point of the user interface. The window uses Dear ImGui, an immediate-mode GUI: there are no
/// widget objects, and in each frame the functions of panels/ describe the whole window again from one plain
/// structure, the Workspace. This layer never draws the scene. It asks an engine for a picture (LiveScene and
/// LivePicture), and shows the latest that has arrived, so a slow shader or a crashed driver can't freeze the
/// window. A frame is drawn only when something has changed.
///
/// FrameLoop knows when a frame is due, and draws it.
/// It never waits: its owner sleeps, or leaves that to a browser.
///
/// Call poll_engine() after each event and each `wake`, and draw() once next_frame_time() has come.
class FrameLoop {
public:
    /// While a load or a slow frame is under way, poll_engine() must be called this often.
    static constexpr double poll_seconds = 0.1;

    FrameLoop(PlatformBackend& platform, const WindowOptions& options, std::function<void()> wake);

    Workspace& workspace() { return workspace_; }

    /// Opens the scene that the options name, or one that was dropped. Without either, asks the user.
    void open_first_scene();

    void poll_engine();

    /// The wall_clock() time at which the next frame is due. Infinite while nothing moves.
    double next_frame_time();
    void draw();

    /// Call drop_gui() when the panels' OpenGL context is lost, and restore_gui() once there is a new one.
    /// Nothing may be drawn in between.
    void drop_gui();
    void restore_gui();

private:
    void fit_window_to_scene();
    void handle_dropped_files();
    bool update_workspace();
    void update_gesture();

    PlatformBackend& platform_;
    std::unique_ptr<Gui> gui_;
    Workspace workspace_;
    int pending_redraws_ = 0;
    double drawn_at_ = 0;
    double presented_at_ = 0;
    double loading_since_ = HUGE_VAL;
    double scroll_ends_at_ = HUGE_VAL;
    double stored_at_ = 0;
    bool is_in_draw_ = false;
    std::optional<glm::ivec2> sized_for_;
};

} // namespace glibview::ui
