#include "app/files/saving.hpp"

#include "app/workspace.hpp"
#include "scene/build_scene.hpp"
#include "scene/save_values.hpp"
#include "system/saving.hpp"

#include <fmt/format.h>

namespace glibview::app {
namespace {

std::string text_with_values(const Document& document, const Path& path) {
    Diagnostics none;
    const scene::Scene written =
        scene::build_scene(make_source(path, document.summary().generated->text), none);
    scene::Values values;
    // A lone Program goes by its file's name, which the text may have to spell otherwise.
    const bool has_one_program = written.programs.size() == 2;
    for (const auto& [key, value] : document.overrides.values())
        values[has_one_program ? written.programs.back().key(key.uniform) : key] = value;
    return scene::with_values(written, values).text;
}

void save_as_scene(Workspace& workspace) {
    Document& document = *workspace.document;
    const Path path = unused_path(document.summary().path, ".glib");
    if (const Status written = system::save_edited_file(path, text_with_values(document, path)); !written)
        return toast_if_failed(workspace, written);
    document.overrides.reset_all(); // The values are in the file now.
    workspace.options.view = document.overrides.view;
    open_scene(workspace, path);
    show_toast(workspace, fmt::format("Saved {}, which is now open", to_utf8(path.filename())));
}

} // namespace

Status check_writable(const Document& document) {
    if (document.live.fallback() || document.is_example)
        return Failure{"this is a bundled example, which cannot be changed; copy it to a folder of your own"};
    return {};
}

void save_values(Workspace& workspace) {
    Document& document = *workspace.document;
    end_step(workspace); // The last change comes before the save in a host's history.
    if (const Status writable = check_writable(document); !writable)
        return toast_if_failed(workspace, Failure{"not saved: " + writable.error()});
    if (document.summary().generated)
        return save_as_scene(workspace);
    if (const Result<std::string> report = document.overrides.save_to_file())
        show_toast(workspace, *report);
    else
        toast_if_failed(workspace, report.failure());
}

} // namespace glibview::app
