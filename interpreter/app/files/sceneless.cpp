#include "app/files/sceneless.hpp"

#include "load/sceneless/openable_files.hpp"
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

Path likeliest_of(const std::vector<Path>& dropped) {
    // Only what is in a C++ file tells a program from its libraries, and from a .glib that is left over.
    const auto is_cpp = [](const Path& path) { return load::is_scene_name(path) && !is_glib_name(path); };
    if (const auto cpp = std::ranges::find_if(dropped, is_cpp); cpp != dropped.end()) {
        for (const load::OpenableFile& file : load::openable_files_in(system::disk(), cpp->parent_path())) {
            if (load::is_scene_name(file.path) && std::ranges::count(dropped, file.path) > 0)
                return file.path;
        }
    }
    std::vector<std::string> names;
    std::ranges::transform(dropped, std::back_inserter(names), to_utf8);
    const std::vector<std::string> openable = load::openable_files(names);
    return openable.empty() ? dropped.front() : to_path(openable.front());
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
    const Path best = likeliest_of(dropped);
    if (load::is_model_file(best) && workspace.has_scene() && accepts_shape(*workspace.document)) {
        workspace.document->live.choose_shape(model_name(*workspace.document, best));
    } else if (load::can_be_opened(best) || load::may_hold_shader(best) || system::disk().list(best)) {
        const auto model = std::ranges::find_if(dropped, load::is_model_file);
        if (load::stage_of_file(best) && model != dropped.end())
            workspace.options.load.shape = to_utf8(system::absolute_path(*model));
        open_scene(workspace, best);
    } else {
        toast_if_failed(workspace,
                        Failure{fmt::format("'{}' is not a .glib, a C++ program, a shader or a model",
                                            to_utf8(best.filename()))});
    }
}

} // namespace glibview::app
