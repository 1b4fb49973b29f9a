#include "app/panels/start_screen.hpp"

#include "app/handlers.hpp"
#include "load/sceneless/stage_files.hpp"
#include "system/disk.hpp"
#include "system/environment.hpp"
#include "system/examples.hpp"

#include <fmt/format.h>

namespace glibview::app {

void show_start_screen(Workspace& workspace) {
    stop_recording(workspace);
    StartScreen& screen = workspace.start_screen.emplace();
    if (const auto folder = system::examples_folder())
        screen.model.examples = list_examples(*folder);
    screen.model.recent = list_recent(workspace.environment.recent_list);
    screen.model.can_close = workspace.document != nullptr;
    screen.folder = workspace.document ? system::absolute_path(workspace.document->live.path()).parent_path()
                                       : system::absolute_path(".");
    refresh_start_screen(workspace);
}

void refresh_start_screen(Workspace& workspace) {
    if (!workspace.start_screen)
        return;
    auto& [model, folder, listed] = *workspace.start_screen;
    const FileStamp stamp = system::disk().stamp(folder);
    if (std::exchange(listed, stamp) == stamp)
        return;
    const auto entries = list_folder(folder);
    model.folder_name = system::display_path(folder);
    model.parent_folder = folder.parent_path();
    model.entries = entries ? *entries : std::vector<CatalogEntry>();
    model.if_no_entries =
        entries ? "No scenes here. 'glibview new NAME' writes one to start from." : entries.error();
}

void handle(Workspace& workspace, const command::OpenPath& open) {
    std::error_code ignored;
    if (workspace.start_screen && std::filesystem::is_directory(open.path, ignored)) {
        workspace.start_screen->folder = open.path;
        workspace.start_screen->listed.reset();
        refresh_start_screen(workspace);
    } else if (load::can_be_opened(open.path)) {
        open_scene(workspace, open.path);
    } else {
        toast_if_failed(workspace, Failure{fmt::format(
                                       "'{}' is not a folder, a .glib, a C++ program, a shader or a model",
                                       system::display_path(open.path))});
    }
}

void handle(Workspace& workspace, const command::OpenTypedPath& open) {
    if (workspace.start_screen)
        handle(workspace,
               command::OpenPath{system::resolve_typed_path(open.text, workspace.start_screen->folder)});
}

void handle(Workspace& workspace, const command::CloseStartScreen& /*close*/) {
    if (workspace.document)
        workspace.start_screen.reset();
}

} // namespace glibview::app
