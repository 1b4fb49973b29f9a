#include "ui/frame_loop.hpp"

#include "ui/actions.hpp"
#include "ui/panels/panels.hpp"
#include "ui/platform/host.hpp"
#include "ui/sceneless.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace glibview::ui {
namespace {

/// ImGui learns sizes and what is under the pointer from the frame before, so it needs a few to settle.
constexpr int settling_frames = 3;

/// A load or a frame that ends sooner than this goes unmentioned.
constexpr double brief_seconds = 0.4;

/// Scroll events that follow each other this closely are one step to undo.
constexpr double scroll_pause_seconds = 0.4;
/// During a long drag, the unsaved values are stored this often.
constexpr double store_interval_seconds = 0.5;

} // namespace

FrameLoop::FrameLoop(PlatformBackend& platform, const WindowOptions& options, std::function<void()> wake)
    : platform_(platform), workspace_{.options = options, .wake = std::move(wake)} {
    restore_gui();
}

void FrameLoop::drop_gui() {
    gui_.reset();
}

void FrameLoop::restore_gui() {
    gui_ = std::make_unique<Gui>(platform_);
    pending_redraws_ = settling_frames;
}

void FrameLoop::open_first_scene() {
    platform_.resize(glm::vec2(scene::Scene().window_size) * display_scale().zoom + chrome_size(workspace_));
    if (!workspace_.options.scene) { // On macOS, the scene may have come from the Finder.
        handle_dropped_files();
        workspace_.options.scene = std::exchange(workspace_.to_open, std::nullopt);
    }
    if (!workspace_.options.scene) {
        ask_for_scene(workspace_);
        return;
    }
    open_scene(workspace_, *workspace_.options.scene);
    loading_since_ = wall_clock();
}

void FrameLoop::poll_engine() {
    Document* document = workspace_.document.get();
    if (document == nullptr)
        return;
    const LiveScene::Changes changes = document->live.update();
    workspace_.now = wall_clock();
    if (changes.has_problems) {
        handle_reload(workspace_);
        fit_window_to_scene();
        pending_redraws_ = settling_frames;
    } else if (changes.has_answers) {
        // Drawing at once means that the engine isn't kept waiting for its next request.
        drawn_at_ = presented_at_;
        pending_redraws_ = std::max(pending_redraws_, is_animating(*document) ? 1 : settling_frames);
    }
    if (document->diagnosis.has_news())
        pending_redraws_ = settling_frames;
    loading_since_ = document->live.progress() ? std::min(loading_since_, workspace_.now) : HUGE_VAL;
    const bool shows_progress = workspace_.now >= loading_since_ + brief_seconds;
    const bool only_explains = document->diagnosis.is_waiting() && !document->picture.is_waiting();
    const std::optional<double> busy = only_explains ? std::nullopt : document->live.busy_seconds();
    const auto busy_seconds =
        busy > brief_seconds ? std::optional(std::floor(busy.value_or(0))) : std::nullopt;
    if (std::exchange(workspace_.shows_progress, shows_progress) != shows_progress ||
        busy_seconds != workspace_.busy_seconds)
        pending_redraws_ = settling_frames;
    workspace_.busy_seconds = busy_seconds;
}

/// Only the first scene, or a change to its WindowSize, sizes the window: after that it is the user's.
void FrameLoop::fit_window_to_scene() {
    if (!workspace_.has_scene() ||
        (sized_for_ && workspace_.document->version->prepared.diagnostics.has_errors()))
        return;
    const glm::ivec2 wanted = workspace_.options.size.value_or(workspace_.document->scene().window_size);
    const bool needs_resize = sized_for_ ? sized_for_ != wanted && wanted != scene::Scene().window_size
                                         : workspace_.options.scene.has_value();
    if (!needs_resize)
        return;
    sized_for_ = wanted;
    const float points_per_unit =
        workspace_.options.size ? 1 / display_scale().pixels_per_point : display_scale().zoom;
    platform_.resize(glm::vec2(wanted) * points_per_unit + chrome_size(workspace_));
}

double FrameLoop::next_frame_time() {
    const Document* document = workspace_.document.get();
    if (std::exchange(platform_.events().needs_redraw, false))
        pending_redraws_ = settling_frames;
    if (gui_->has_pending_input() || workspace_.to_open)
        return 0;
    // In an animation, each picture that comes calls for the next frame.
    const bool wants_picture = workspace_.has_scene() && is_animating(*document) &&
                               document->live.accepts_requests() && !document->picture.is_waiting();
    // The frame is due a little early, so that vsync sets the pace where there is any.
    if (pending_redraws_ > 0 || wants_picture)
        return drawn_at_ + 0.75 * platform_.refresh_period();
    return std::min({workspace_.toast ? workspace_.toast->expires_at : HUGE_VAL, scroll_ends_at_,
                     workspace_.shows_progress || workspace_.hardcopy.in_progress || workspace_.exporting ||
                             workspace_.recording
                         ? drawn_at_ + poll_seconds
                         : HUGE_VAL});
}

void FrameLoop::handle_dropped_files() {
    const std::vector<Path> dropped = std::exchange(platform_.events().dropped, {});
    if (!dropped.empty())
        open_dropped_files(workspace_, dropped);
}

/// Returns whether anything changed that the panels must settle to.
bool FrameLoop::update_workspace() {
    workspace_.now = wall_clock();
    handle_dropped_files();
    const bool changed = workspace_.to_open || workspace_.exporting ||
                         (workspace_.recording && workspace_.recording->is_stopped);
    poll_export(workspace_);
    if (const auto path = std::exchange(workspace_.to_open, std::nullopt)) {
        abandon_typing();
        open_scene(workspace_, *path);
    }
    if (workspace_.toast && workspace_.now >= workspace_.toast->expires_at)
        workspace_.toast.reset();
    if (Document* document = workspace_.document.get()) {
        document->overrides.clock.tick(workspace_.now,
                                       workspace_.has_scene() && document->summary().is_animated);
        document->picture.poll_frame(document->live);
    }
    return changed;
}

/// When the user lets go, their changes become a step to undo, and are stored in case the window is killed.
void FrameLoop::update_gesture() {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.MouseWheel != 0 || io.MouseWheelH != 0)
        scroll_ends_at_ = workspace_.now + scroll_pause_seconds;
    else if (workspace_.now >= scroll_ends_at_)
        scroll_ends_at_ = HUGE_VAL;
    const bool is_over = !ImGui::IsAnyMouseDown() && scroll_ends_at_ == HUGE_VAL;
    if (is_over && workspace_.has_scene())
        workspace_.document->overrides.end_gesture();
    if (update_diagnosis(workspace_, is_over))
        pending_redraws_ = settling_frames;
    if (!ImGui::IsAnyMouseDown() || workspace_.now >= stored_at_ + store_interval_seconds) {
        stored_at_ = workspace_.now;
        store_unsaved_values(workspace_);
    }
}

void FrameLoop::draw() {
    if (std::exchange(is_in_draw_, true)) // Resizing the window can call back here.
        return;
    poll_engine();
    const bool had_input = gui_->has_pending_input();
    pending_redraws_ = update_workspace() || had_input ? settling_frames : std::max(pending_redraws_ - 1, 0);
    drawn_at_ = workspace_.now;
    gui_->begin_frame();
    run_pressed_shortcuts(workspace_);
    const bool had_hardcopy = workspace_.hardcopy.in_progress.has_value();
    draw_workspace(workspace_);
    if (had_hardcopy && !workspace_.hardcopy.in_progress)
        pending_redraws_ = settling_frames;
    update_recording(workspace_);
    update_gesture();
    if (gui_->end_frame())
        presented_at_ = drawn_at_;
    platform_.set_title(window_title(workspace_));
    is_in_draw_ = false;
}

} // namespace glibview::ui
