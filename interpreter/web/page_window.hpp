#pragma once

#include "pack/presentation.hpp"
#include "ui/frame_loop.hpp"
#include "web/canvas_platform.hpp"
#include "web/reports.hpp"

namespace glibview::web {

/// The window, run by a browser's events. It must last as long as the program.
///
/// The page may call in from within one of its Host's callbacks, so no call here acts at once.
class PageWindow {
public:
    /// With `seconds`, the clock stands still there.
    PageWindow(const val& canvas, std::unique_ptr<WebGlContext> context, ui::Chrome chrome,
               std::optional<double> seconds);

    /// With an empty path, there is no scene.
    void open(Presentation presentation, bool restores_view);
    /// As on a desktop's window.
    void drop(Path file);
    void note_changed_files();
    /// For good.
    void stop();

private:
    void wake();
    void follow_news();
    void take_scene();
    void draw_frame();
    void plan_frame();

    const std::optional<double> seconds_;
    CanvasPlatform platform_;
    ui::FrameLoop loop_;
    Reports reports_;
    std::optional<ui::WindowOptions> to_open_;
    val on_animation_frame_;
    val on_timeout_;
    val timeout_;
    bool is_woken_ = false;
    bool is_frame_planned_ = false;
    bool is_stopped_ = false;
};

} // namespace glibview::web
