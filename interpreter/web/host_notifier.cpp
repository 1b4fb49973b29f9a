#include "web/host_notifier.hpp"

#include "system/environment.hpp"
#include "system/page_web.hpp"

namespace glibview::web {
namespace {

using emscripten::val;

/// A SourceRange of page/program.d.ts.
val range_object(const Location& where) {
    val object = val::object();
    object.set("file", where.file ? to_utf8(system::absolute_path(where.file->path())) : "");
    object.set("line", where.line());
    object.set("column", where.column());
    object.set("endLine", where.end().line());
    object.set("endColumn", where.end().column());
    return object;
}

val related_object(const RelatedPlace& place) {
    val object = range_object(place.where);
    object.set("message", place.message);
    return object;
}

val edit_object(const TextEdit& edit) {
    val object = range_object(edit.where);
    object.set("text", edit.text);
    return object;
}

template <class Item>
val array_of(const std::vector<Item>& items, val (*convert)(const Item&)) {
    val array = val::array();
    for (const Item& item : items)
        array.call<void>("push", convert(item));
    return array;
}

val fix_object(const Fix& fix) {
    val object = val::object();
    object.set("title", fix.title);
    object.set("edits", array_of(fix.edits, edit_object));
    return object;
}

val problem_object(const Diagnostic& problem) {
    val object = range_object(problem.where);
    object.set("code", problem.code.name);
    object.set("severity", std::string(to_string(problem.severity)));
    object.set("message", problem.message);
    object.set("related", array_of(problem.related, related_object));
    object.set("fixes", array_of(problem.fixes, fix_object));
    return object;
}

/// A SceneState of page/program.d.ts.
std::string_view state_of(const ui::Workspace& workspace) {
    const ui::Document& document = *workspace.document;
    if (document.live.is_loading() || !document.version)
        return "loading";
    if (document.live.state() == ui::LiveScene::State::gpu_reset)
        return "gpu-reset";
    const bool awaits_picture =
        document.live.accepts_requests() && !document.picture.is_from(*document.version);
    if (awaits_picture)
        return "loading";
    return workspace.problems.has_errors() || !document.picture.status() ? "error" : "drawn";
}

} // namespace

void HostNotifier::report_load(const ui::Workspace& workspace) {
    const load::SceneSummary& newest = workspace.document->live.newest();
    val texts = val::array();
    for (const ui::CatalogEntry& text : ui::list_source_files(newest))
        texts.call<void>("push", to_utf8(system::absolute_path(text.path)));
    val used = val::array();
    for (const auto& [path, stamp] : newest.dependencies) {
        if (system::page_files().open(path))
            used.call<void>("push", to_utf8(system::absolute_path(path)));
    }
    system::page_host().call<void>("onOpened", to_utf8(system::absolute_path(newest.path)), texts, used);
}

void HostNotifier::update(const ui::Workspace& workspace) {
    if (!workspace.document)
        return;
    const Status& frame = workspace.document->picture.status();
    const std::string failure = frame ? "" : frame.error();
    const bool has_loaded =
        std::exchange(load_count_, workspace.problems_revision) != workspace.problems_revision;
    if (has_loaded)
        report_load(workspace);
    if (std::exchange(frame_failure_, failure) != failure || has_loaded) {
        val problems = array_of(workspace.problems.all(), problem_object);
        if (!failure.empty())
            problems.call<void>("push", problem_object(frame.failure()));
        system::page_host().call<void>("onProblems", problems);
    }
    if (const std::string_view state = state_of(workspace); std::exchange(state_, state) != state)
        system::page_host().call<void>("onState", std::string(state));
}

} // namespace glibview::web
