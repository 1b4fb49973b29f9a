#pragma once

#include "ui/gui.hpp"
#include "ui/workspace.hpp"

#include <cmath>

namespace glibview::ui {

/// Knows when a frame is due, and draws it. It never waits: its owner sleeps, or leaves that to a browser.
///
/// Life cycle: follow_engine() after each event and each `wake`; draw() once next_frame_time() has come.
class FrameLoop {
public:
    /// While a load or a slow frame is under way, follow_engine() is wanted this often.
    static constexpr double progress_period = 0.1;

    FrameLoop(Platform& platform, const WindowOptions& options, std::function<void()> wake);

    Workspace& workspace() { return workspace_; }

    /// The scene of the options, or one that was dropped. Without either, the user is asked.
    void open_first_scene();

    void follow_engine();

    /// By wall_clock(); infinite while nothing moves.
    double next_frame_time();
    void draw();

    /// The panels' OpenGL context is gone; and then, there is another. Nothing is to be drawn in between.
    void drop_gui();
    void restore_gui();

private:
    void follow_scene_size();
    void take_dropped_files();
    bool update_workspace();
    void follow_gesture();

    Platform& platform_;
    std::unique_ptr<Gui> gui_;
    Workspace workspace_;
    int frames_owed_ = 0;
    double drawn_at_ = 0;
    double presented_at_ = 0;
    double loading_since_ = HUGE_VAL;
    double wheel_rests_at_ = HUGE_VAL;
    double kept_at_ = 0;
    bool is_in_draw_ = false;
    std::optional<glm::ivec2> sized_for_;
};

} // namespace glibview::ui
