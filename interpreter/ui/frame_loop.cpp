#include "ui/frame_loop.hpp"

#include "ui/actions.hpp"
#include "ui/host.hpp"
#include "ui/made_scene.hpp"
#include "ui/panels/panels.hpp"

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

FrameLoop::FrameLoop(Platform& platform, const WindowOptions& options, std::function<void()> wake)
    : platform_(platform), workspace_{.options = options, .wake = std::move(wake)} {
    restore_gui();
}

void FrameLoop::drop_gui() {
    gui_.reset();
}

void FrameLoop::restore_gui() {
    gui_ = std::make_unique<Gui>(platform_);
    frames_owed_ = settling_frames;
}

void FrameLoop::open_first_scene() {
    platform_.resize(glm::vec2(Scene().window_size) * gui_density().zoom + chrome_size(workspace_));
    if (!workspace_.options.scene) { // On macOS, the scene may have come from the Finder.
        take_dropped_files();
        workspace_.options.scene = std::exchange(workspace_.to_open, std::nullopt);
    }
    if (!workspace_.options.scene) {
        ask_for_scene(workspace_);
        return;
    }
    open_scene(workspace_, *workspace_.options.scene);
    loading_since_ = wall_clock();
}

void FrameLoop::follow_engine() {
    Document* document = workspace_.document.get();
    if (document == nullptr)
        return;
    const LiveScene::News changes = document->live.update();
    workspace_.now = wall_clock();
    if (changes.has_problems) {
        follow_reload(workspace_);
        follow_scene_size();
        frames_owed_ = settling_frames;
    } else if (changes.has_answers) {
        // Drawing at once means that the engine isn't kept waiting for its next request.
        drawn_at_ = presented_at_;
        frames_owed_ = std::max(frames_owed_, is_animating(*document) ? 1 : settling_frames);
    }
    if (document->diagnosis.has_news())
        frames_owed_ = settling_frames;
    loading_since_ = document->live.progress() ? std::min(loading_since_, workspace_.now) : HUGE_VAL;
    const bool shows_progress = workspace_.now >= loading_since_ + brief_seconds;
    const bool only_explains = document->diagnosis.is_waiting() && !document->picture.is_waiting();
    const std::optional<double> busy = only_explains ? std::nullopt : document->live.busy_seconds();
    const auto busy_seconds =
        busy > brief_seconds ? std::optional(std::floor(busy.value_or(0))) : std::nullopt;
    if (std::exchange(workspace_.shows_progress, shows_progress) != shows_progress ||
        busy_seconds != workspace_.busy_seconds)
        frames_owed_ = settling_frames;
    workspace_.busy_seconds = busy_seconds;
}

/// Only the first scene, or a change to its WindowSize, sizes the window: after that it is the user's.
void FrameLoop::follow_scene_size() {
    if (!workspace_.has_scene() ||
        (sized_for_ && workspace_.document->version->prepared.diagnostics.has_errors()))
        return;
    const glm::ivec2 wanted = workspace_.options.size.value_or(workspace_.document->scene().window_size);
    const bool needs_resize = sized_for_ ? sized_for_ != wanted && wanted != Scene().window_size
                                         : workspace_.options.scene.has_value();
    if (!needs_resize)
        return;
    sized_for_ = wanted;
    const float points_per_unit =
        workspace_.options.size ? 1 / gui_density().pixels_per_point : gui_density().zoom;
    platform_.resize(glm::vec2(wanted) * points_per_unit + chrome_size(workspace_));
}

double FrameLoop::next_frame_time() {
    const Document* document = workspace_.document.get();
    if (std::exchange(platform_.inbox().disturbed, false))
        frames_owed_ = settling_frames;
    if (gui_->has_input_left() || workspace_.to_open)
        return 0;
    // In an animation, each picture that comes calls for the next frame.
    const bool wants_picture = workspace_.has_scene() && is_animating(*document) &&
                               document->live.takes_requests() && !document->picture.is_waiting();
    // The frame is due a little early, so that vsync sets the pace where there is any.
    if (frames_owed_ > 0 || wants_picture)
        return drawn_at_ + 0.75 * platform_.refresh_period();
    return std::min({workspace_.toast ? workspace_.toast->until : HUGE_VAL, wheel_rests_at_,
                     workspace_.shows_progress || workspace_.hardcopy.under_way || workspace_.exporting ||
                             workspace_.recording
                         ? drawn_at_ + progress_period
                         : HUGE_VAL});
}

void FrameLoop::take_dropped_files() {
    const std::vector<Path> dropped = std::exchange(platform_.inbox().dropped, {});
    if (!dropped.empty())
        take_dropped(workspace_, dropped);
}

/// Returns whether anything changed that the panels must settle to.
bool FrameLoop::update_workspace() {
    workspace_.now = wall_clock();
    take_dropped_files();
    const bool changed = workspace_.to_open || workspace_.exporting ||
                         (workspace_.recording && workspace_.recording->is_stopped);
    follow_export(workspace_);
    if (const auto path = std::exchange(workspace_.to_open, std::nullopt)) {
        abandon_typing();
        open_scene(workspace_, *path);
    }
    if (workspace_.toast && workspace_.now >= workspace_.toast->until)
        workspace_.toast.reset();
    if (Document* document = workspace_.document.get()) {
        document->tuning.clock.tick(workspace_.now, workspace_.has_scene() && document->summary().moves);
        document->picture.take_arrival(document->live);
    }
    return changed;
}

/// When the user lets go, their changes become a step to undo, and are stored in case the window is killed.
void FrameLoop::follow_gesture() {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.MouseWheel != 0 || io.MouseWheelH != 0)
        wheel_rests_at_ = workspace_.now + scroll_pause_seconds;
    else if (workspace_.now >= wheel_rests_at_)
        wheel_rests_at_ = HUGE_VAL;
    const bool is_over = !ImGui::IsAnyMouseDown() && wheel_rests_at_ == HUGE_VAL;
    if (is_over && workspace_.has_scene())
        workspace_.document->tuning.end_gesture();
    if (follow_diagnosis(workspace_, is_over))
        frames_owed_ = settling_frames;
    if (!ImGui::IsAnyMouseDown() || workspace_.now >= kept_at_ + store_interval_seconds) {
        kept_at_ = workspace_.now;
        keep_unsaved_values(workspace_);
    }
}

void FrameLoop::draw() {
    if (std::exchange(is_in_draw_, true)) // Resizing the window can call back here.
        return;
    follow_engine();
    const bool had_input = gui_->has_input_left();
    frames_owed_ = update_workspace() || had_input ? settling_frames : std::max(frames_owed_ - 1, 0);
    drawn_at_ = workspace_.now;
    gui_->begin_frame();
    run_pressed_shortcuts(workspace_);
    const bool had_hardcopy = workspace_.hardcopy.under_way.has_value();
    draw_workspace(workspace_);
    if (had_hardcopy && !workspace_.hardcopy.under_way)
        frames_owed_ = settling_frames;
    follow_recording(workspace_);
    follow_gesture();
    if (gui_->end_frame())
        presented_at_ = drawn_at_;
    platform_.set_title(window_title(workspace_));
    is_in_draw_ = false;
}

} // namespace glibview::ui
