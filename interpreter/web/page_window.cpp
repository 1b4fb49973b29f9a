#include "web/page_window.hpp"

#include "system/page_web.hpp"
#include "ui/widgets/widgets.hpp"

namespace glibview::web {

PageWindow::PageWindow(const val& canvas, std::unique_ptr<render::WebGlContext> context, ui::Chrome chrome,
                       std::optional<double> seconds)
    : seconds_(seconds), platform_(canvas, std::move(context), [this] { wake(); }),
      loop_(platform_, {.chrome = chrome}, [this] { wake(); }),
      on_animation_frame_(system::js_function([this](const val&) { draw_frame(); })),
      on_timeout_(system::js_function([this](const val&) { wake(); })) {
    loop_.workspace().panel_width = 330; // An editor may have half of the page.
}

void PageWindow::stop() {
    is_stopped_ = true;
    system::run_later([this] {
        ui::close_scene(loop_.workspace());
        system::stop_events();
    });
}

void PageWindow::open(pack::ExportManifest manifest, bool restores_view) {
    const ui::Chrome chrome = loop_.workspace().options.chrome;
    const bool is_embedded = chrome == ui::Chrome::none;
    manifest.view.axes = restores_view ? manifest.view.axes && !is_embedded : !is_embedded;
    to_open_ = {.scene = manifest.scene,
                .load = manifest.load_options(),
                .seconds = seconds_.value_or(manifest.time_seconds),
                .size = is_embedded ? std::nullopt : manifest.size,
                .mouse = manifest.mouse,
                .samples = manifest.samples,
                .view = manifest.view,
                .plays = manifest.is_playing && !seconds_,
                .as_rendered = seconds_.has_value(),
                .chrome = chrome};
    on_files_changed();
}

void PageWindow::drop(Path file) {
    platform_.events().dropped.push_back(std::move(file));
    platform_.events().needs_redraw = true;
    wake();
}

void PageWindow::on_files_changed() {
    notifier_.repeat_state();
    wake();
}

void PageWindow::wake() {
    if (!std::exchange(is_woken_, true))
        system::run_later([this] { poll(); });
}

void PageWindow::open_pending_scene() {
    ui::Workspace& workspace = loop_.workspace();
    ui::abandon_typing();
    ui::close_scene(workspace);
    workspace.options = *std::exchange(to_open_, std::nullopt);
    if (const Path scene = workspace.options.scene.value_or(Path()); !scene.empty())
        ui::open_scene(workspace, scene);
    platform_.events().needs_redraw = true;
}

void PageWindow::poll() {
    is_woken_ = false;
    if (is_stopped_)
        return;
    if (to_open_)
        open_pending_scene();
    loop_.poll_engine();
    notifier_.update(loop_.workspace());
    schedule_frame();
}

void PageWindow::schedule_frame() {
    if (is_frame_scheduled_)
        return;
    const val window = val::global();
    window.call<void>("clearTimeout", timeout_);
    if (is_stopped_ || !platform_.can_draw()) {
        platform_.events().input.clear();
        return;
    }
    const double wait = loop_.next_frame_time() - ui::wall_clock();
    is_frame_scheduled_ = wait <= 0;
    if (is_frame_scheduled_)
        window.call<void>("requestAnimationFrame", on_animation_frame_);
    else if (std::isfinite(wait))
        timeout_ = window.call<val>("setTimeout", on_timeout_, 1000 * wait, 0);
}

void PageWindow::draw_frame() {
    is_frame_scheduled_ = false;
    if (!is_stopped_ && platform_.can_draw())
        loop_.draw();
    if (!to_open_)
        notifier_.update(loop_.workspace());
    schedule_frame();
}

} // namespace glibview::web
