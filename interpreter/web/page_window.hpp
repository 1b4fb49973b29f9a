#pragma once

#include "pack/export_manifest.hpp"
#include "ui/frame_loop.hpp"
#include "web/canvas_platform.hpp"
#include "web/host_notifier.hpp"

namespace glibview::web {

/// The window, driven by a browser's events. This object must live as long as the program.
///
/// The page may call in from within one of its Host's callbacks, so no call here acts at once.
class PageWindow {
public:
    /// If `seconds` is given, the clock is paused at that time.
    PageWindow(const val& canvas, std::unique_ptr<render::WebGlContext> context, ui::Chrome chrome,
               std::optional<double> seconds);

    /// Opens a scene, or only closes the current one if the path is empty.
    void open(pack::ExportManifest manifest, bool restores_view);
    /// Handles a file as if it were dropped on a desktop's window.
    void drop(Path file);
    void on_files_changed();
    /// Closes the scene and removes all listeners. The window can't be started again.
    void stop();

private:
    void wake();
    void poll();
    void open_pending_scene();
    void draw_frame();
    void schedule_frame();

    const std::optional<double> seconds_;
    CanvasPlatform platform_;
    ui::FrameLoop loop_;
    HostNotifier notifier_;
    std::optional<ui::WindowOptions> to_open_;
    val on_animation_frame_;
    val on_timeout_;
    val timeout_;
    bool is_woken_ = false;
    bool is_frame_scheduled_ = false;
    bool is_stopped_ = false;
};

} // namespace glibview::web
