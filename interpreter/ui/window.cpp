#include "ui/window.hpp"

#include "ui/actions.hpp"
#include "ui/panels/panels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace glibview::ui {
namespace {

/// ImGui learns sizes and what is under the pointer from the frame before, so it needs a few to settle.
constexpr int settling_frames = 3;

/// A load that ends sooner than this shows no progress, and the first one delays the window.
constexpr double brief_load_seconds = 0.25;
constexpr double progress_period = 0.1;

/// Draws when something has happened or the scene moves, and otherwise sleeps.
class EventLoop {
public:
    EventLoop(Platform& platform, const WindowOptions& options)
        : platform_(platform), gui_(platform), workspace_{.options = options, .driver = platform.driver()} {}

    /// Fails after a reset of the GPU, when not even the panels can be drawn.
    Status run() {
        open_first_scene();
        platform_.show();
        platform_.inbox().draw_now = [this] { draw(); };
        while (!platform_.should_close() && !workspace_.quitting && check_for_reset()) {
            if (platform_.is_minimised()) {
                Platform::wait(HUGE_VAL);
                continue;
            }
            Platform::wait(next_frame_time() - Platform::now());
            if (!platform_.is_minimised() && next_frame_time() <= Platform::now())
                draw();
        }
        platform_.inbox().draw_now = nullptr;
        return check_for_reset();
    }

private:
    /// The scene says how large the window should be, so that is best known before it appears.
    void open_first_scene() {
        platform_.resize(glm::vec2(Scene().window_size) * gui_density().zoom + chrome_size(workspace_));
        if (!workspace_.options.scene) { // It may have come from the Finder.
            take_dropped_files();
            workspace_.options.scene = std::exchange(workspace_.to_open, std::nullopt);
        }
        if (!workspace_.options.scene) {
            show_start_screen(workspace_);
            return;
        }
        open_scene(workspace_, *workspace_.options.scene);
        loading_since_ = Platform::now();
        const double deadline = loading_since_ + brief_load_seconds;
        while (!workspace_.document->loader.has_news() && Platform::now() < deadline)
            Platform::wait(deadline - Platform::now());
        follow_reloads(workspace_);
        follow_scene_size();
    }

    /// Only the first scene, or a change to its WindowSize, sizes the window: after that it is the user's.
    void follow_scene_size() {
        if (!workspace_.has_scene() || (sized_for_ && !workspace_.document->loaded_is_good))
            return;
        const glm::ivec2 wanted =
            workspace_.options.size.value_or(workspace_.document->loaded->scene.window_size);
        const bool is_news = sized_for_ ? sized_for_ != wanted && wanted != Scene().window_size
                                        : workspace_.options.scene.has_value();
        if (!is_news)
            return;
        sized_for_ = wanted;
        const float points_per_unit =
            workspace_.options.size ? 1 / gui_density().pixels_per_point : gui_density().zoom;
        platform_.resize(glm::vec2(wanted) * points_per_unit + chrome_size(workspace_));
    }

    void follow_loading() {
        const bool is_loading = workspace_.document && workspace_.document->loader.progress();
        loading_since_ = is_loading ? std::min(loading_since_, Platform::now()) : HUGE_VAL;
    }

    double next_frame_time() {
        const Document* document = workspace_.document.get();
        if (std::exchange(platform_.inbox().disturbed, false))
            frames_owed_ = settling_frames;
        if (document && document->loader.has_news())
            return 0;
        if (gui_.has_input_left() || workspace_.to_open)
            return 0;
        // A little early, so that where presenting waits for the screen, that sets the pace.
        if (frames_owed_ > 0 || (workspace_.has_scene() && is_animating(*document)))
            return drawn_at_ + 0.75 * platform_.refresh_period();

        const double next = workspace_.toast ? workspace_.toast->until : HUGE_VAL;
        follow_loading();
        return std::min(next, std::max(loading_since_ + brief_load_seconds, drawn_at_ + progress_period));
    }

    void take_dropped_files() {
        const std::vector<Path> dropped = std::exchange(platform_.inbox().dropped, {});
        if (dropped.empty())
            return;
        // Of a scene dropped together with its shaders, the .glib is the one that is meant.
        const Path& best = *std::ranges::max_element(dropped, {}, [](const Path& path) {
            return std::pair(is_scene_name(path), !is_fragment_shader_name(path));
        });
        if (is_scene_name(best))
            workspace_.to_open = best;
        else
            tell_if_failed(workspace_, Failure{fmt::format("'{}' is no .glib or fragment shader",
                                                           to_utf8(best.filename()))});
    }

    /// Returns whether anything changed that the panels must settle to.
    bool update_workspace() {
        workspace_.now = Platform::now();
        take_dropped_files();
        bool changed = workspace_.to_open.has_value();
        if (const auto path = std::exchange(workspace_.to_open, std::nullopt)) {
            abandon_typing();
            open_scene(workspace_, *path);
        }
        if (workspace_.toast && workspace_.now >= workspace_.toast->until)
            workspace_.toast.reset();
        if (Document* document = workspace_.document.get()) {
            changed |= follow_reloads(workspace_);
            follow_scene_size();
            document->clock.tick(workspace_.now, workspace_.has_scene() && document->loaded->moves);
            follow_loading();
            workspace_.shows_progress = workspace_.now >= loading_since_ + brief_load_seconds;
        }
        return changed;
    }

    void draw() {
        if (std::exchange(is_in_draw_, true)) // Resizing the window can call back here.
            return;
        const bool had_input = gui_.has_input_left();
        frames_owed_ = update_workspace() || had_input ? settling_frames : std::max(frames_owed_ - 1, 0);
        drawn_at_ = workspace_.now;
        gui_.begin_frame();
        run_pressed_shortcuts(workspace_);
        draw_workspace(workspace_);
        gui_.end_frame();
        platform_.set_title(window_title(workspace_));
        is_in_draw_ = false;
    }

    Platform& platform_;
    Gui gui_;
    Workspace workspace_;
    int frames_owed_ = settling_frames;
    double drawn_at_ = 0;
    double loading_since_ = HUGE_VAL;
    bool is_in_draw_ = false;
    std::optional<glm::ivec2> sized_for_;
};

} // namespace

std::string fallback_notice(const Path& scene) {
    return fmt::format("There is no {} in this folder, so this is the bundled example of that name. "
                       "Save one here, and the window will switch to it.",
                       to_utf8(scene.filename()));
}

Status run_window(const WindowOptions& options) {
    auto platform = Platform::create();
    if (!platform)
        return platform.failure();
    return EventLoop(**platform, options).run();
}

} // namespace glibview::ui
