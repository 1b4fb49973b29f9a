#include "app/files/sceneless.hpp"

#include "load/sceneless/stage_files.hpp"
#include "system/disk.hpp"
#include "system/environment.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::app {
namespace {

/// A model's path, relative to the shaders' folder if it is inside that, so that a saved scene can be moved
/// with it.
std::string model_name(const Document& document, const Path& model) {
    const Path route = system::absolute_path(model).lexically_relative(
        system::absolute_path(document.summary().path).parent_path());
    return to_utf8(route.empty() || *route.begin() == ".." ? system::absolute_path(model) : route);
}

} // namespace

bool accepts_shape(const Document& document) {
    return document.summary().generated && !document.summary().generated->shape.empty();
}

void list_nearby_models(Document& document) {
    if (!accepts_shape(document))
        return;
    const Path folder = system::absolute_path(document.summary().path).parent_path();
    const FileStamp stamp = system::disk().stamp(folder);
    if (std::exchange(document.models_listed, stamp) == stamp)
        return;
    document.nearby_models = load::file_names_in(system::disk(), folder);
    std::erase_if(document.nearby_models,
                  [](const std::string& name) { return !load::is_model_file(to_path(name)); });
}

void open_dropped_files(Workspace& workspace, const std::vector<Path>& dropped) {
    std::vector<std::string> names;
    std::ranges::transform(dropped, std::back_inserter(names), to_utf8);
    const std::vector<std::string> openable = load::openable_files(names);
    const Path best = openable.empty() ? dropped.front() : to_path(openable.front());
    if (load::is_model_file(best) && workspace.has_scene() && accepts_shape(*workspace.document)) {
        workspace.document->live.choose_shape(model_name(*workspace.document, best));
    } else if (load::can_be_opened(best) || load::may_hold_shader(best) || system::disk().list(best)) {
        const auto model = std::ranges::find_if(dropped, load::is_model_file);
        if (load::stage_of_file(best) && model != dropped.end())
            workspace.options.load.shape = to_utf8(system::absolute_path(*model));
        open_scene(workspace, best);
    } else {
        toast_if_failed(workspace, Failure{fmt::format("'{}' is not a .glib, a shader or a model",
                                                       to_utf8(best.filename()))});
    }
}

} // namespace glibview::app
