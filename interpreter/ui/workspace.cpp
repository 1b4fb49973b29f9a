#include "ui/workspace.hpp"

#include "base/text.hpp"
#include "system/disk.hpp"
#include "system/examples.hpp"
#include "ui/actions.hpp"
#include "ui/platform/editor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

namespace glibview::ui {
namespace {

Path recent_list() {
    return system::config_folder().empty() ? Path() : system::config_folder() / "recent.txt";
}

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

void rebuild_problem_list(Workspace& workspace) {
    ++workspace.problems_revision;
    workspace.problems = workspace.load_problems;
    if (!workspace.document)
        return;
    for (const debug::DiagnosticWithViewHint& reason : workspace.document->diagnosis.reasons())
        workspace.problems.add(reason.diagnostic);
}

} // namespace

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
    workspace.problems = workspace.load_problems = {};
    workspace.show_problems = false;
    workspace.hardcopy.open = false;
    workspace.preset_form.open = false;
    workspace.code_dialog.open = false;
    workspace.toast.reset();
}

void open_scene(Workspace& workspace, const Path& path) {
    const int samples =
        workspace.document ? workspace.document->viewport.samples : workspace.options.samples.value_or(1);
    close_scene(workspace); // The old scene closes first, since in a page both engines would share a thread.
    workspace.document =
        std::make_unique<Document>(path, std::exchange(workspace.options.fallback, std::nullopt),
                                   workspace.options.load, workspace.wake);
    workspace.start_screen.reset();

    Document& document = *workspace.document;
    WindowOptions& options = workspace.options;
    document.is_example = options.scene != path && is_among_examples(path);
    document.viewport.samples = samples;
    document.preset = std::exchange(options.load.preset, std::nullopt);
    document.settings = std::exchange(options.load.settings, {});
    options.load.shape.clear();
    options.load.guesses.reset();
    if (!workspace.after_opening.empty())
        show_toast(workspace, std::exchange(workspace.after_opening, {}));
    if (const auto seconds = std::exchange(options.seconds, std::nullopt)) {
        document.overrides.clock.play(options.plays);
        document.overrides.clock.set(*seconds);
    }
    if (options.as_rendered)
        document.picture.start_catching_up();
    document.stores_unsaved = options.chrome == Chrome::full;
    document.initial_view = std::exchange(options.view, std::nullopt);
    document.viewport.pointer = std::exchange(options.mouse, std::nullopt);
    document.viewport.first_press = document.viewport.pointer;
    if (document.live.fallback())
        document.messages.visible.push_back(fallback_notice(path));
    // The list of recent scenes is only a convenience, so a failure to write it is not reported.
    if (!recent_list().empty() && system::disk().stamp(path).exists)
        std::ignore = remember_recent(recent_list(), system::absolute_path(path));
}

void show_start_screen(Workspace& workspace) {
    stop_recording(workspace);
    StartScreen& screen = workspace.start_screen.emplace();
    if (const auto folder = system::examples_folder())
        screen.examples = list_examples(*folder);
    screen.recent = list_recent(recent_list());
    screen.folder = workspace.document ? system::absolute_path(workspace.document->live.path()).parent_path()
                                       : system::absolute_path(".");
    screen.wants_focus = workspace.document != nullptr;
}

void show_hardcopy_form(Workspace& workspace) {
    const Document& document = *workspace.document;
    const Path folder = output_folder(document);
    workspace.hardcopy = {
        .open = true,
        .folder = folder,
        .name = to_utf8(unused_path(folder / document.live.path().filename(), ".png").filename()),
        .options = {document.viewport.size, workspace.show_labels || workspace.hardcopy.options.labels,
                    workspace.hardcopy.options.axes}};
}

void show_preset_form(Workspace& workspace) {
    int number = 1;
    while (scene::find_preset(workspace.document->scene(), fmt::format("View {}", number)) != nullptr)
        ++number;
    workspace.preset_form = {true, fmt::format("View {}", number)};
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
    if (reloaded.restored > 0)
        show_toast(workspace,
                   fmt::format("Restored {} from last time. {} goes back to the values in the file",
                               counted(reloaded.restored, "unsaved value"),
                               to_string(actions::undo.shortcut)));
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

bool update_diagnosis(Workspace& workspace, bool is_at_rest) {
    if (!workspace.has_scene() || workspace.options.chrome == Chrome::none)
        return false;
    Document& document = *workspace.document;
    const bool had_reasons = !document.diagnosis.reasons().empty();
    if (!document.diagnosis.update(document.live, document.picture,
                                   {workspace.now, is_at_rest, is_animating(document)}) ||
        (!had_reasons && document.diagnosis.reasons().empty()))
        return false;
    for (const debug::DiagnosticWithViewHint& reason : document.diagnosis.reasons()) {
        // A message changes as a slider moves, so only a new code counts as a new problem.
        const Diagnostic& diagnostic = reason.diagnostic;
        if (std::ranges::count(workspace.problems.all(), diagnostic.code, &Diagnostic::code) > 0)
            continue;
        std::fputs(to_string(diagnostic).c_str(), stderr);
        if (!reason.is_picture_empty && diagnostic.severity == Severity::warning && is_at_rest)
            workspace.show_problems = true;
    }
    rebuild_problem_list(workspace);
    return true;
}

void store_unsaved_values(Workspace& workspace) {
    Document* document = workspace.document.get();
    if (document == nullptr || !document->unsaved)
        return;
    const Status stored = document->unsaved->store(document->overrides.tuned());
    if (!std::exchange(workspace.has_failed_to_store, !stored) && !stored)
        toast_if_failed(workspace,
                        Failure{"unsaved values will be lost when this window closes: " + stored.error()});
}

void store_unsaved_values_on_closing(Workspace& workspace) {
    if (workspace.document && workspace.document->unsaved)
        workspace.document->unsaved->mark_stale();
    store_unsaved_values(workspace);
}

void show_toast(Workspace& workspace, std::string text) {
    workspace.toast = {.text = std::move(text), .expires_at = workspace.now + 4};
}

void show_file_toast(Workspace& workspace, std::string text, const Path& file) {
    // A browser shows its downloads itself.
    workspace.toast = {.text = std::move(text),
                       .expires_at = workspace.now + 8,
                       .file = system::this_system == system::System::browser ? Path() : file};
}

void print_if_failed(const Status& status) {
    if (!status)
        std::fputs(to_string(Diagnostic{.message = status.error()}).c_str(), stderr);
}

void toast_if_failed(Workspace& workspace, const Status& status) {
    print_if_failed(status);
    if (!status)
        workspace.toast = {.text = status.error(), .is_failure = true, .expires_at = workspace.now + 10};
}

void edit_at(Workspace& workspace, const Location& where) {
    const bool is_users = where.file && system::disk().stamp(where.file->path()).exists;
    const FilePlace place = is_users
                                ? FilePlace{system::absolute_path(where.file->path()),
                                            std::max(where.line(), 1), std::max(where.column(), 1)}
                                : FilePlace{system::absolute_path(workspace.document->live.newest().path)};
    toast_if_failed(workspace, open_in_editor(place));
}

std::string short_place(const Location& where) {
    if (!where.file)
        return "";
    const std::string name = to_utf8(where.file->path().filename());
    return where.line() > 0 ? fmt::format("{}:{}", name, where.line()) : name;
}

std::string problem_summary(const Diagnostics& problems) {
    std::string summary;
    for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
        if (problems.count(severity) > 0)
            summary += (summary.empty() ? "" : ", ") + counted(problems.count(severity), to_string(severity));
    }
    return summary;
}

std::string window_title(const Workspace& workspace) {
    if (!workspace.document || workspace.start_screen)
        return "glibview";
    const Document& document = *workspace.document;
    std::string state;
    if (!document.version)
        state = " - loading";
    else if (workspace.problems.has_errors())
        state = " - " + counted(workspace.problems.count(Severity::error), "error");
    return fmt::format("{}{}{} - glibview", to_utf8(document.live.path().filename()),
                       document.overrides.values().empty() ? "" : "*", state);
}

} // namespace glibview::ui
