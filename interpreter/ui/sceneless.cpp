#include "ui/sceneless.hpp"

#include "load/sceneless/stage_files.hpp"
#include "scene/build_scene.hpp"
#include "scene/save_values.hpp"
#include "system/disk.hpp"
#include "system/environment.hpp"
#include "system/saving.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::ui {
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

/// A model's path, relative to the shaders' folder if it is inside that, so that a saved scene can be moved
/// with it.
std::string model_name(const Document& document, const Path& model) {
    const Path route = system::absolute_path(model).lexically_relative(
        system::absolute_path(document.summary().path).parent_path());
    return to_utf8(route.empty() || *route.begin() == ".." ? system::absolute_path(model) : route);
}

} // namespace

void save_as_scene(Workspace& workspace) {
    Document& document = *workspace.document;
    if (document.is_example)
        return toast_if_failed(workspace, Failure{"not saved: this is a bundled example, which cannot be "
                                                  "changed; copy it to a folder of your own"});
    const Path path = unused_path(document.summary().path, ".glib");
    if (const Status written = system::save_edited_file(path, text_with_values(document, path)); !written)
        return toast_if_failed(workspace, written);
    document.overrides.reset_all(); // The values are in the file now.
    workspace.options.view = document.overrides.view;
    workspace.to_open = path;
    workspace.after_opening = fmt::format("Saved {}, which is now open", to_utf8(path.filename()));
}

bool accepts_shape(const Workspace& workspace) {
    return workspace.has_scene() && workspace.document->summary().generated &&
           !workspace.document->summary().generated->shape.empty();
}

std::vector<std::string> nearby_models(const Document& document) {
    std::vector<std::string> names =
        load::file_names_in(system::disk(), document.summary().path.parent_path());
    std::erase_if(names, [](const std::string& name) { return !load::is_model_file(to_path(name)); });
    return names;
}

void open_dropped_files(Workspace& workspace, const std::vector<Path>& dropped) {
    std::vector<std::string> names;
    std::ranges::transform(dropped, std::back_inserter(names), to_utf8);
    const std::vector<std::string> openable = load::openable_files(names);
    const Path best = openable.empty() ? dropped.front() : to_path(openable.front());
    if (load::is_model_file(best) && accepts_shape(workspace)) {
        workspace.document->live.choose_shape(model_name(*workspace.document, best));
    } else if (load::can_be_opened(best) || load::may_hold_shader(best) || system::disk().list(best)) {
        workspace.to_open = best;
        const auto model = std::ranges::find_if(dropped, load::is_model_file);
        if (load::stage_of_file(best) && model != dropped.end())
            workspace.options.load.shape = to_utf8(system::absolute_path(*model));
    } else {
        toast_if_failed(workspace, Failure{fmt::format("'{}' is not a .glib, a shader or a model",
                                                       to_utf8(best.filename()))});
    }
}

} // namespace glibview::ui
