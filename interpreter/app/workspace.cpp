#include "app/workspace.hpp"

#include "base/text.hpp"
#include "system/disk.hpp"
#include "system/environment.hpp"
#include "system/examples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

namespace glibview::app {
namespace {

bool is_among_examples(const Path& scene) {
    std::error_code ignored;
    const auto examples = system::examples_folder();
    return examples &&
           std::filesystem::equivalent(*examples, system::absolute_path(scene).parent_path(), ignored);
}

/// Problems are compared by their messages, since one that has only moved to another line is not new.
bool has_new_problem(const Diagnostics& now, const Diagnostics& before) {
    return std::ranges::any_of(now.all(), [&](const Diagnostic& problem) {
        return problem.severity != Severity::note &&
               std::ranges::count(before.all(), problem.message, &Diagnostic::message) == 0;
    });
}

} // namespace

Workspace::Workspace(Host& its_host, Environment its_environment)
    : host(its_host), environment(std::move(its_environment)),
      actions(std::make_shared<std::vector<ActionModel>>(available_actions(environment))) {}

Path output_folder(const Document& document) {
    // Installed examples are not the user's, and seldom writable.
    return is_among_examples(document.live.path())
               ? system::absolute_path(".")
               : system::absolute_path(document.live.path()).parent_path();
}

std::string fallback_notice(const Path& scene) {
    return fmt::format("There is no {} in this folder, so this is the bundled example of that name. "
                       "Save one here, and the window will switch to it.",
                       to_utf8(scene.filename()));
}

void close_scene(Workspace& workspace) {
    store_unsaved_values_on_closing(workspace);
    stop_recording(workspace);
    workspace.document.reset();
    workspace.files_model.reset();
    workspace.requested_checks = 0;
    workspace.load_problems = {};
    rebuild_problem_list(workspace);
    workspace.show_problems = workspace.shows_progress = false;
    workspace.busy_seconds.reset();
    workspace.dialog = Dialog::none;
    workspace.hardcopy.in_progress.reset();
    workspace.toast.reset();
}

void open_scene(Workspace& workspace, const Path& path) {
    const int samples =
        workspace.document ? workspace.document->viewport.samples : workspace.options.samples.value_or(1);
    close_scene(workspace); // The old scene closes first, since in a page both engines would share a thread.
    workspace.document = std::make_unique<Document>(workspace.host, path,
                                                    std::exchange(workspace.options.fallback, std::nullopt),
                                                    workspace.options.load);
    ++workspace.opened_count;
    workspace.loading_since = workspace.host.now_seconds();
    workspace.start_screen.reset();

    Document& document = *workspace.document;
    StartOptions& options = workspace.options;
    document.is_example = options.scene != path && is_among_examples(path);
    document.viewport.samples = samples;
    document.preset = std::exchange(options.load.preset, std::nullopt);
    document.settings = std::exchange(options.load.settings, {});
    options.load.shape.clear();
    options.load.guesses.reset();
    if (const auto seconds = std::exchange(options.seconds, std::nullopt)) {
        document.overrides.clock.play(options.plays);
        document.overrides.clock.set(*seconds);
    }
    if (options.as_rendered)
        document.picture.start_catching_up();
    document.unsaved_folder = workspace.environment.unsaved_folder;
    document.prefers_unsaved = options.prefers_unsaved;
    document.is_resumed = std::exchange(options.is_resumed, false);
    document.initial_view = std::exchange(options.view, std::nullopt);
    document.viewport.pointer = std::exchange(options.mouse, std::nullopt);
    document.viewport.first_press = document.viewport.pointer;
    if (document.live.fallback())
        document.messages.visible.push_back(fallback_notice(path));
    // The list of recent scenes is only a convenience, so a failure to write it is not reported.
    if (const Path& list = workspace.environment.recent_list;
        !list.empty() && system::disk().stamp(path).exists)
        std::ignore = remember_recent(list, system::absolute_path(path));
}

void start_export(Workspace& workspace) {
    const Document& document = *workspace.document;
    if (workspace.problems.has_errors())
        toast_if_failed(workspace, Failure{"no page was made; fix the scene's errors first"});
    else if (!workspace.exporting)
        workspace.exporting.emplace(
            document, unused_path(output_folder(document) / document.live.path().filename(), ".html"));
}

void poll_export(Workspace& workspace) {
    const auto outcome = workspace.exporting ? workspace.exporting->poll() : std::nullopt;
    if (!outcome)
        return;
    const Path page = workspace.exporting->path();
    workspace.exporting.reset();
    if (!*outcome)
        return toast_if_failed(workspace, outcome->failure());
    const pack::PackedScene& packed = **outcome;
    const std::vector<Diagnostic>& all = packed.warnings.all();
    std::fputs((to_string(packed.warnings) + pack::packing_list(packed, page)).c_str(), stderr);
    workspace.load_problems.append(packed.warnings);
    rebuild_problem_list(workspace);
    workspace.show_problems = workspace.show_problems || !all.empty();
    show_file_toast(workspace,
                    fmt::format("Exported {}{}. {}", to_utf8(page.filename()),
                                all.empty() ? "" : ", with " + counted(all.size(), "warning"),
                                packed_names(packed)),
                    page);
}

void handle_reload(Workspace& workspace) {
    const ReloadResult reloaded = adopt_shown_version(*workspace.document);
    if (const ActionModel* undo = find_action(*workspace.actions, Action::undo);
        undo != nullptr && reloaded.restored > 0)
        show_toast(workspace,
                   fmt::format("Restored {} from last time. {} goes back to the values in the file",
                               counted(reloaded.restored, "unsaved value"), undo->shortcuts[0].label));
    workspace.files_model = std::make_shared<FilesModel>(files_model(*workspace.document));
    const Diagnostics before = std::exchange(workspace.load_problems, workspace.document->live.problems());
    Diagnostics& problems = workspace.load_problems;
    problems.append(reloaded.warnings);
    rebuild_problem_list(workspace);
    if (const std::string text = to_string(problems); text != to_string(before))
        std::fputs(text.c_str(), stderr);
    if (problems.has_errors() || has_new_problem(problems, before))
        workspace.show_problems = true;
    else if (before.has_errors() || workspace.problems.all().empty())
        workspace.show_problems = problems.count(Severity::warning) > 0;
}

} // namespace glibview::app
