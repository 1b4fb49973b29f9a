#include "ui/window.hpp"

#include "render/gl/driver.hpp"
#include "system/environment.hpp"
#include "system/interruption.hpp"
#include "ui/frame_loop.hpp"
#include "ui/platform/desktop_host.hpp"
#include "ui/platform/finder.hpp"

#include <algorithm>
#include <cmath>

namespace glibview::ui {
namespace {

app::Environment desktop_environment() {
    const auto inside = [](const Path& folder, const char* name) {
        return folder.empty() ? Path() : folder / name;
    };
    return {.has_command_key = system::this_system == system::System::macos,
            .unsaved_folder = inside(system::state_folder(), "unsaved"),
            .recent_list = inside(system::config_folder(), "recent.txt")};
}

/// Waits briefly for the scene, since it says how large the window should be when that appears.
void await_first_scene(FrameLoop& loop, app::Application& application) {
    constexpr double timeout_seconds = 1;
    const double deadline = wall_clock() + timeout_seconds;
    const auto is_awaited = [&] {
        const app::SceneModel scene = application.view_models().scene;
        return scene.state != app::SceneState::closed && !scene.is_shown;
    };
    while (is_awaited() && wall_clock() < deadline) {
        DesktopPlatform::wait(deadline - wall_clock());
        loop.poll();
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
Status run_until_closed(DesktopPlatform& platform, const app::StartOptions& options) {
    DesktopHost host;
    app::Application application(host, desktop_environment());
    FrameLoop loop(platform, application);
    loop.open_first_scene(options);
    await_first_scene(loop, application);
    show_window(platform, loop);
    Status status;
    while (status && !platform.should_close() && !application.is_quitting() &&
           !system::InterruptionGuard::interrupted()) {
        const double wait = platform.is_minimised() ? HUGE_VAL : loop.next_frame_time() - wall_clock();
        DesktopPlatform::wait(application.is_waiting() ? std::min(wait, app::Application::poll_seconds)
                                                       : wait);
        loop.poll();
        if (!platform.is_minimised() && loop.next_frame_time() <= wall_clock())
            loop.draw();
        if (!render::check_for_reset())
            status = recover_from_gpu_reset(platform, loop);
    }
    platform.events().draw_now = nullptr;
    application.shut_down();
    return status;
}

} // namespace

Status run_window(const app::StartOptions& options) {
    complete_search_path();
    const auto platform = DesktopPlatform::create();
    return platform ? run_until_closed(**platform, options) : platform.failure();
}

} // namespace glibview::ui
