#include "ui/frame_loop.hpp"

#include "ui/panels/panels.hpp"
#include "ui/shortcuts.hpp"

#include <algorithm>

namespace glibview::ui {
namespace {

/// ImGui learns sizes and what is under the pointer from the frame before, so it needs a few to settle.
constexpr int settling_frames = 3;

} // namespace

FrameLoop::FrameLoop(DesktopPlatform& platform, app::Application& application)
    : platform_(platform), application_(application) {
    restore_gui();
}

void FrameLoop::drop_gui() {
    gui_.reset();
}

void FrameLoop::restore_gui() {
    gui_ = std::make_unique<Gui>(platform_);
    pending_redraws_ = settling_frames;
}

void FrameLoop::open_first_scene(const app::StartOptions& options) {
    platform_.resize(glm::vec2(scene::Scene().window_size) * display_scale().zoom +
                     chrome_size(layout_, true));
    application_.open(options);
    if (!options.scene) // On macOS, the scene may have come from the Finder.
        send_dropped_files();
    awaits_first_size_ = application_.view_models().scene.state != app::SceneState::closed;
    if (!awaits_first_size_)
        application_.send(command::Run{app::Action::open});
}

void FrameLoop::poll() {
    const app::Application::News news = application_.poll();
    if (news.has_changed) {
        fit_window_to_scene();
        pending_redraws_ = settling_frames;
    } else if (news.has_answers) {
        // Drawing at once means that the engine isn't kept waiting for its next request.
        drawn_at_ = presented_at_;
        pending_redraws_ = std::max(pending_redraws_, application_.is_animating() ? 1 : settling_frames);
    }
}

/// Only the first scene, or a change to its WindowSize, sizes the window: after that it is the user's.
void FrameLoop::fit_window_to_scene() {
    const app::ViewModels models = application_.view_models();
    const std::optional<glm::ivec2>& fixed = models.picture.fixed_size;
    const glm::ivec2 usual = scene::Scene().window_size;
    const glm::ivec2 wanted = fixed.value_or(models.scene.window_size.value_or(usual));
    const bool has_new_size = sized_for_ && sized_for_ != wanted && wanted != usual && !fixed;
    if (!models.scene.is_shown || !(std::exchange(awaits_first_size_, false) || has_new_size))
        return;
    sized_for_ = wanted;
    const float points_per_unit = fixed ? 1 / display_scale().pixels_per_point : display_scale().zoom;
    platform_.resize(glm::vec2(wanted) * points_per_unit + chrome_size(layout_, models.scene.shows_panel));
}

double FrameLoop::next_frame_time() {
    if (std::exchange(platform_.events().needs_redraw, false))
        pending_redraws_ = settling_frames;
    if (gui_->has_pending_input())
        return 0;
    // The frame is due a little early, so that vsync sets the pace where there is any.
    if (pending_redraws_ > 0 || application_.wants_frame())
        return drawn_at_ + 0.75 * platform_.refresh_period();
    return application_.next_frame_seconds();
}

void FrameLoop::send_dropped_files() {
    if (!platform_.events().dropped.empty())
        application_.send(command::DropFiles{std::exchange(platform_.events().dropped, {})});
}

void FrameLoop::set_held(bool is_held) {
    if (std::exchange(is_held_, is_held) != is_held)
        application_.send(command::Hold{is_held});
}

void FrameLoop::draw_panels(const app::ViewModels& models) {
    if (std::exchange(scene_serial_, models.scene.serial) != models.scene.serial) {
        abandon_typing();
        layout_.opened_listings.clear();
    }
    gui_->begin_frame();
    // A press comes before what the widgets do in this frame, and a release comes after it.
    set_held(is_held_ || ImGui::IsAnyMouseDown());
    Context context{application_, models, layout_};
    run_pressed_shortcuts(context);
    draw_window(context);
    context.send(context.thumbnails);
    context.send(context.pipeline);
    set_held(ImGui::IsAnyMouseDown());
}

void FrameLoop::draw() {
    if (std::exchange(is_in_draw_, true)) // Resizing the window can call back here.
        return;
    poll();
    send_dropped_files();
    const bool had_input = gui_->has_pending_input();
    drawn_at_ = wall_clock();
    application_.begin_frame();
    const app::ViewModels models = application_.view_models();
    draw_panels(models);
    pending_redraws_ =
        application_.end_frame() || had_input ? settling_frames : std::max(pending_redraws_ - 1, 0);
    if (gui_->end_frame())
        presented_at_ = drawn_at_;
    platform_.set_title(models.scene.title);
    is_in_draw_ = false;
}

} // namespace glibview::ui
