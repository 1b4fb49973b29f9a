#include "web/page_program.hpp"

#include "base/overloaded.hpp"
#include "engine/client/local_engine.hpp"
#include "render/gl/webgl_web.hpp"
#include "system/disk.hpp"
#include "system/environment.hpp"
#include "system/page_web.hpp"
#include "tuning/unsaved_values.hpp"

#include <chrono>

namespace glibview::web {
namespace {

namespace event = protocol::event;
namespace input = protocol::input;

constexpr const char* unsaved_folder = "unsaved";

/// The page may have unpacked an exported zip anywhere, or renamed its scene.
void move_scene(pack::ExportManifest& manifest, const Path& scene) {
    const Path old_home = system::absolute_path(manifest.scene).parent_path();
    for (Path& folder : manifest.assets)
        folder = system::absolute_path(scene.parent_path() /
                                       system::absolute_path(folder).lexically_relative(old_home));
    manifest.scene = scene;
}

} // namespace

PageProgram::PageProgram(const input::Start& start)
    : chrome_(start.chrome), screen_([this](glm::ivec2 size) {
          render::resize_drawing_buffer(size);
          has_drawn_ = true;
      }),
      application_(*this, {.chrome = start.chrome,
                           .has_command_key = start.has_command_key,
                           .unsaved_folder = unsaved_folder,
                           .has_screen = true}),
      debug_adapter_(system::disk()) {
    system::PageOutput& output = system::page_output();
    output.take_edited_file = [this](const Path& path, std::string_view bytes) {
        events_.emplace_back(event::FileWritten{path, {std::string(bytes)}, application_.users_values()});
    };
    output.take_download = [this](const Path& path, std::string_view bytes) {
        events_.emplace_back(event::PictureSaved{to_utf8(path.filename()), {std::string(bytes)}});
    };
    output.take_exported_zip = [this](const Path& path, std::string_view zip) {
        events_.emplace_back(event::SceneExported{to_utf8(path.filename()), {std::string(zip)}});
    };
    output.take_state_text = [this](const Path& /*file*/, std::string_view text) {
        events_.emplace_back(event::ValuesChanged{scene_, std::string(text)});
    };
}

void PageProgram::receive(const input::Input& input) {
    ++handled_;
    wants_frame_ = true;
    has_new_files_ = has_new_files_ || !(std::holds_alternative<input::Apply>(input) ||
                                         std::holds_alternative<input::DebugRequest>(input));
    std::visit(
        Overloaded{
            [](const input::Start&) {},
            [](const input::WriteFile& write) { system::page_files().write(write.path, write.bytes.bytes); },
            [](const input::RemoveFile& remove) { system::page_files().remove(remove.path); },
            [this](const input::OpenScene& request) { open(request); },
            [this](const input::ReplaceValues& replace) {
                set_stored_values(replace.values);
                application_.send(app::command::ReloadValues());
            },
            [this](const input::Redraw&) {
                shown_overlay_.reset();
                application_.redraw();
            },
            [this](const input::Apply& apply) { application_.send(apply.command); },
            [this](const input::DebugRequest& request) { debug(request.message); },
        },
        input);
}

void PageProgram::set_stored_values(const std::string& text) {
    system::page_output().state_texts[tuning::unsaved_values_file(unsaved_folder, scene_)] = text;
}

void PageProgram::open(const input::OpenScene& request) {
    application_.open({}); // The last scene's values are stored under its own name.
    auto manifest = request.manifest.empty() ? pack::ExportManifest{.view = {.axes = true}}
                                             : pack::parse_manifest(request.manifest);
    if (!manifest) {
        events_.emplace_back(event::OpeningFailed{manifest.error()});
        return;
    }
    const bool is_embedded = chrome_ == app::Chrome::none;
    move_scene(*manifest, request.path);
    manifest->view.axes = manifest->view.axes && !is_embedded;
    if (is_glib_name(request.path) || !request.shape.empty())
        manifest->shape = is_glib_name(request.path) ? "" : request.shape;
    scene_ = request.path;
    opened_with_ = *manifest;
    session_.reset();
    set_stored_values(request.values);
    application_.open({.scene = request.path,
                       .load = manifest->load_options(),
                       .seconds = request.seconds.value_or(manifest->time_seconds),
                       .size = is_embedded ? std::nullopt : manifest->size,
                       .mouse = manifest->mouse,
                       .samples = manifest->samples,
                       .view = manifest->view,
                       .plays = manifest->is_playing && !request.seconds,
                       .as_rendered = request.seconds.has_value(),
                       .prefers_unsaved = true,
                       .is_resumed = request.is_resumed});
}

void PageProgram::run_engine() {
    for (const std::function<void()>& task : std::exchange(engine_tasks_, {}))
        task();
}

Report PageProgram::work() {
    // After a change to a file, the page must hear that the scene is loading before a long compile starts.
    const bool had_new_files = std::exchange(has_new_files_, false);
    if (!had_new_files)
        run_engine();
    const app::Application::News news = application_.poll();
    wants_frame_ = wants_frame_ || news.has_changed || news.has_answers;
    // Other changes are reported with their frame, but a page that is out of sight gets no frames.
    return report(had_new_files || news.has_changed);
}

Report PageProgram::draw_frame() {
    application_.poll();
    application_.begin_frame();
    wants_frame_ = application_.end_frame();
    feed_debug_adapter();
    show_overlay();
    report_session();
    if (!application_.is_loading())
        run_engine();
    const app::Application::News news = application_.poll();
    wants_frame_ = wants_frame_ || news.has_changed || news.has_answers;
    return report(true);
}

void PageProgram::debug(const std::string& message) {
    const bool was_debugging = debug_adapter_.wants_traces();
    send_debug_replies(debug_adapter_.handle(message));
    if (was_debugging || !debug_adapter_.wants_traces())
        return;
    // A pixel is chosen with the inspector, in a picture that stands still.
    debugged_trace_.reset();
    if (!application_.view_models().inspector)
        application_.send(app::command::Run{app::Action::inspect});
    if (application_.is_animating())
        application_.send(app::command::Run{app::Action::play});
}

void PageProgram::feed_debug_adapter() {
    if (!debug_adapter_.wants_traces() || application_.is_animating())
        return;
    const auto trace = application_.pinned_trace();
    if (trace && std::exchange(debugged_trace_, trace) != trace)
        send_debug_replies(debug_adapter_.take_trace(*trace));
}

void PageProgram::send_debug_replies(std::vector<std::string> messages) {
    for (std::string& message : messages)
        events_.emplace_back(event::DebugReply{std::move(message)});
}

void PageProgram::show_overlay() {
    const std::shared_ptr<const image::Image> overlay = application_.pictures().overlay;
    if (std::exchange(shown_overlay_, overlay) != overlay && overlay)
        screen_.show(*overlay);
}

void PageProgram::report_session() {
    std::optional<pack::ExportManifest> now = application_.presentation();
    if (!now)
        return;
    // The user's own values have a store of their own, which follows the edits of the file.
    std::erase_if(now->values, [&](const auto& entry) { return !opened_with_.values.contains(entry.first); });
    now->size = opened_with_.size;
    now->mouse = opened_with_.mouse;
    now->guesses = opened_with_.guesses;
    if (session_ && now->is_playing) // The passing of time alone is not worth a message.
        session_->time_seconds = now->time_seconds;
    if (std::exchange(session_, now) != now)
        events_.emplace_back(event::SessionChanged{pack::manifest_json(*now)});
}

Report PageProgram::report(bool has_models) {
    const std::optional<app::ViewModels> models =
        has_models ? std::optional(application_.view_models()) : std::nullopt;
    if (models)
        scene_ = models->scene.path;
    if (system::FileLookups lookups = system::logged_page_files().take_new_lookups(); !lookups.empty())
        events_.emplace_back(event::FilesLookedFor{std::move(lookups)});
    return {encoder_.encode(std::exchange(events_, {}), models ? &*models : nullptr, handled_),
            !engine_tasks_.empty(),
            wants_frame_ || application_.wants_frame() ? 0
                                                       : application_.next_frame_seconds() - now_seconds(),
            std::exchange(has_drawn_, false)};
}

double PageProgram::now_seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// The engine and the watcher need to wake nothing, since they have news only within the page's calls.
std::unique_ptr<engine::EngineClient> PageProgram::start_engine() {
    return std::make_unique<engine::LocalEngine>(
        system::disk(), [] {},
        [this](std::function<void()> task) { engine_tasks_.push_back(std::move(task)); }, &screen_);
}

std::unique_ptr<system::FileWatcher> PageProgram::make_file_watcher() {
    return system::make_file_watcher([] {});
}

Status PageProgram::open_in_editor(const app::FilePlace& place) {
    events_.emplace_back(event::EditWanted{place.file, place.line, place.column});
    return {};
}

Status PageProgram::open_in_viewer(const Path& /*file*/) {
    return Failure{"it is among the browser's downloads"};
}

bool PageProgram::take_over(app::Action action) {
    using app::Action;
    const bool is_pages = action == Action::open || action == Action::record || action == Action::undo ||
                          action == Action::redo;
    if (is_pages)
        events_.emplace_back(event::ActionWanted{action});
    return is_pages;
}

void PageProgram::record_step(const tuning::Step& step) {
    events_.emplace_back(event::StepTaken{step});
}

} // namespace glibview::web
