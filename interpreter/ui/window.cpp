#include "ui/window.hpp"

#include "render/gl/driver.hpp"
#include "system/interruption.hpp"
#include "ui/frame_loop.hpp"
#include "ui/platform/desktop_platform.hpp"
#include "ui/platform/finder.hpp"

#include <algorithm>

namespace glibview::ui {
namespace {

/// Waits briefly for the scene, since it says how large the window should be when that appears.
void await_first_scene(FrameLoop& loop) {
    constexpr double timeout_seconds = 1;
    const double deadline = wall_clock() + timeout_seconds;
    while (loop.workspace().document && !loop.workspace().has_scene() && wall_clock() < deadline) {
        DesktopPlatform::wait(deadline - wall_clock());
        loop.poll_engine();
    }
}

void show_window(DesktopPlatform& platform, FrameLoop& loop) {
    platform.show();
    platform.events().draw_now = [&loop] { loop.draw(); };
}

/// Replaces the window after a reset of the GPU. A reset that the engine causes may end every context, the
/// window's too.
Status recover_from_gpu_reset(DesktopPlatform& platform, FrameLoop& loop) {
    platform.events().draw_now = nullptr;
    loop.drop_gui();
    if (Status reopened = platform.reopen(); !reopened)
        return reopened;
    loop.restore_gui();
    show_window(platform, loop);
    return render::check_for_reset();
}

/// Draws when something has happened or the scene moves, and otherwise sleeps.
Status run_until_closed(DesktopPlatform& platform, const WindowOptions& options) {
    FrameLoop loop(platform, options, DesktopPlatform::wake);
    Workspace& workspace = loop.workspace();
    loop.open_first_scene();
    await_first_scene(loop);
    show_window(platform, loop);
    Status status;
    while (status && !platform.should_close() && !workspace.quitting &&
           !system::InterruptionGuard::interrupted()) {
        const double wait = platform.is_minimised() ? HUGE_VAL : loop.next_frame_time() - wall_clock();
        // A signal that a recording holds back does not wake the window.
        const bool is_waiting =
            workspace.recording || (workspace.document && workspace.document->live.is_waiting());
        DesktopPlatform::wait(is_waiting ? std::min(wait, FrameLoop::poll_seconds) : wait);
        loop.poll_engine();
        if (!platform.is_minimised() && loop.next_frame_time() <= wall_clock())
            loop.draw();
        if (!render::check_for_reset())
            status = recover_from_gpu_reset(platform, loop);
    }
    platform.events().draw_now = nullptr;
    store_unsaved_values_on_closing(workspace);
    finish_recording(workspace);
    return status;
}

} // namespace

Status run_window(const WindowOptions& options) {
    complete_search_path();
    const auto platform = DesktopPlatform::create();
    return platform ? run_until_closed(**platform, options) : platform.failure();
}

} // namespace glibview::ui
