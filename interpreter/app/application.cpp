#include "app/application.hpp"

#include "app/files/sceneless.hpp"
#include "app/handlers.hpp"

#include <algorithm>
#include <cmath>

namespace glibview::app {
namespace {

/// A load or a frame that ends sooner than this goes unmentioned.
constexpr double brief_seconds = 0.4;

/// Decides whether a load or a frame has been slow enough to mention. Returns whether that has changed.
bool update_slowness(Workspace& workspace, const Document& document) {
    const double now = workspace.host.now_seconds();
    workspace.loading_since = document.live.progress() ? std::min(workspace.loading_since, now) : HUGE_VAL;
    const bool shows_progress = now >= workspace.loading_since + brief_seconds;
    const bool only_explains =
        (document.diagnosis.is_waiting() || document.checks.is_waiting()) && !document.picture.is_waiting();
    const double busy = only_explains ? 0 : document.live.busy_seconds().value_or(0);
    const auto busy_seconds = busy > brief_seconds ? std::optional(std::floor(busy)) : std::nullopt;
    const bool has_changed =
        workspace.shows_progress != shows_progress || workspace.busy_seconds != busy_seconds;
    workspace.shows_progress = shows_progress;
    workspace.busy_seconds = busy_seconds;
    return has_changed;
}

LivePicture::Needs picture_needs(const Workspace& workspace, const Document& document) {
    if (!workspace.environment.has_screen)
        return {.is_animating = is_animating(document)};
    // Pixels are needed only to find whether the picture is empty. That waits until the user is at rest,
    // unless the reason for an empty picture is on show, and must go as soon as it is no longer true.
    const bool is_diagnosed = workspace.environment.chrome != Chrome::none;
    const LivePicture::Readback at_rest =
        is_at_rest(workspace) ? LivePicture::Readback::once : LivePicture::Readback::never;
    return {is_animating(document), overlay_image(document) == nullptr,
            !is_diagnosed                    ? LivePicture::Readback::never
            : document.picture.looks_empty() ? LivePicture::Readback::always
                                             : at_rest};
}

void request_from_engine(Workspace& workspace, Document& document, const Room& room) {
    fit_viewport(workspace, document, room);
    document.picture.refresh(document.live, document.frame(), picture_needs(workspace, document));
    workspace.has_changed |= end_first_frame_of_press(document);
    query_inspector(document, room);
    query_debugger(workspace, document);
    query_thumbnails(workspace, document);
    query_pipeline(workspace, document);
}

} // namespace

Application::Application(Host& host, Environment environment)
    : workspace_(std::make_unique<Workspace>(host, std::move(environment))) {}

Application::~Application() = default;

void Application::open(StartOptions options) {
    close_scene(*workspace_);
    workspace_->options = std::move(options);
    if (const std::optional<Path> scene = workspace_->options.scene)
        open_scene(*workspace_, *scene);
}

void Application::shut_down() {
    store_unsaved_values_on_closing(*workspace_);
    finish_recording(*workspace_);
}

void Application::send(const Command& command) {
    Workspace& workspace = *workspace_;
    std::visit(
        [&](const auto& specific) {
            if constexpr (requires { handle(workspace, specific); })
                handle(workspace, specific);
            else if (workspace.has_scene())
                handle(workspace, *workspace.document, specific);
        },
        command);
    if (is_at_rest(workspace))
        end_step(workspace);
}

Application::News Application::poll() {
    Document* document = workspace_->document.get();
    if (document == nullptr)
        return {};
    const LiveScene::Changes changes = document->live.update();
    if (changes.has_problems)
        handle_reload(*workspace_);
    const bool has_diagnosis = document->diagnosis.has_news();
    const bool has_checked = poll_work_check(*workspace_);
    return {update_slowness(*workspace_, *document) || changes.has_problems || has_diagnosis || has_checked,
            changes.has_answers};
}

void Application::begin_frame() {
    Workspace& workspace = *workspace_;
    workspace.frame_began_at = workspace.host.now_seconds();
    poll_export(workspace);
    poll_hardcopy(workspace);
    refresh_start_screen(workspace);
    if (workspace.toast && workspace.frame_began_at >= workspace.toast->expires_at)
        workspace.toast.reset();
    if (Document* document = workspace.document.get()) {
        document->overrides.clock.tick(workspace.frame_began_at,
                                       workspace.has_scene() && document->summary().is_animated);
        document->picture.poll_frame(document->live);
    }
}

bool Application::end_frame() {
    Workspace& workspace = *workspace_;
    if (workspace.has_scene()) {
        Document& document = *workspace.document;
        apply_gestures(document);
        update_history(workspace, document);
        list_nearby_models(document);
        if (workspace.room)
            request_from_engine(workspace, document, *workspace.room);
        update_diagnosis(workspace, document);
        update_checks(workspace, document);
        // The frame that has just arrived may have found a problem, which poll() will list.
        workspace.has_changed |= document.live.has_new_problems();
    }
    update_recording(workspace);
    return std::exchange(workspace.has_changed, false);
}

ViewModels Application::view_models() {
    Workspace& workspace = *workspace_;
    ViewModels models{.actions = workspace.actions,
                      .scene = scene_model(workspace),
                      .files = workspace.files_model,
                      .problems = workspace.problems_model,
                      .notices = notices_model(workspace),
                      .dialogs = dialogs_model(workspace),
                      .start_screen = workspace.start_screen ? std::optional(workspace.start_screen->model)
                                                             : std::nullopt};
    if (!workspace.has_scene())
        return models;
    Document& document = *workspace.document;
    models.picture = picture_model(workspace, document);
    models.clock = clock_model(document);
    models.view = view_settings_model(workspace, document);
    if (workspace.environment.chrome == Chrome::none)
        return models;
    models.controls = controls_model(workspace, document);
    models.textures = textures_model(document);
    models.pipeline = pipeline_model(workspace, document);
    models.work_check = work_check_model(workspace, document);
    models.work_score = models.work_check ? document.work_checks.score : nullptr;
    models.inspector = inspector_model(document);
    models.listing = listing_model(document);
    models.debugger = debugger_model(document);
    models.overlay = overlay_model(document);
    return models;
}

Pictures Application::pictures() const {
    if (!workspace_->has_scene())
        return {};
    const Document& document = *workspace_->document;
    return {document.picture.image(), overlay_image(document)};
}

void Application::redraw() {
    if (workspace_->document)
        workspace_->document->picture.draw_again();
}

tuning::Snapshot Application::users_values() const {
    tuning::Snapshot snapshot;
    if (workspace_->document) {
        for (const auto& [key, value] : workspace_->document->overrides.values())
            snapshot.values.push_back({key, value});
    }
    return snapshot;
}

std::optional<pack::ExportManifest> Application::presentation() const {
    if (!workspace_->has_scene() || !is_at_rest(*workspace_))
        return std::nullopt;
    return presentation_of(*workspace_->document);
}

bool Application::is_loading() const {
    return workspace_->document && workspace_->document->live.is_loading();
}

bool Application::is_animating() const {
    return workspace_->has_scene() && app::is_animating(*workspace_->document);
}

bool Application::wants_frame() const {
    return is_animating() && workspace_->document->live.accepts_requests() &&
           !workspace_->document->picture.is_waiting();
}

double Application::next_frame_seconds() const {
    const Workspace& workspace = *workspace_;
    const bool has_job = workspace.shows_progress || workspace.hardcopy.in_progress || workspace.exporting ||
                         workspace.recording ||
                         (workspace.document && workspace.document->work_checks.running);
    return std::min({workspace.toast ? workspace.toast->expires_at : HUGE_VAL,
                     workspace.step_ends_at > workspace.frame_began_at ? workspace.step_ends_at : HUGE_VAL,
                     workspace.has_scene() ? workspace.document->checks.due_at() : HUGE_VAL,
                     has_job ? workspace.frame_began_at + poll_seconds : HUGE_VAL});
}

bool Application::is_waiting() const {
    // A signal that a recording holds back wakes no window.
    const Document* document = workspace_->document.get();
    return workspace_->recording ||
           (document != nullptr && (document->live.is_waiting() || document->work_checks.running));
}

bool Application::is_quitting() const {
    return workspace_->quitting;
}

} // namespace glibview::app
