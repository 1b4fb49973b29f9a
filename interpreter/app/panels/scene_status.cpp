#include "app/panels/scene_status.hpp"

#include "app/files/sceneless.hpp"
#include "app/handlers.hpp"
#include "base/find_file.hpp"
#include "base/text.hpp"
#include "system/disk.hpp"
#include "system/environment.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::app {
namespace {

SceneState state_of(const Workspace& workspace, const Document& document) {
    const LiveScene& live = document.live;
    if (live.is_loading() || live.has_new_problems() || !document.version)
        return SceneState::loading;
    if (live.state() == LiveScene::State::gpu_reset)
        return SceneState::gpu_reset;
    if (live.accepts_requests() && !document.picture.is_from(*document.version))
        return SceneState::loading;
    return workspace.problems.has_errors() || !document.picture.status() ? SceneState::error
                                                                         : SceneState::drawn;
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

RecordingModel recording_model(const Workspace& workspace) {
    RecordingModel model{workspace.recording_options.format, workspace.recording_options.labels};
    if (const std::optional<VideoRecording>& recording = workspace.recording) {
        const int seconds = static_cast<int>(workspace.host.now_seconds() - recording->started_at);
        model.stop_label =
            recording->is_stopped ? "Saving…" : fmt::format("Stop {}:{:02}", seconds / 60, seconds % 60);
    }
    return model;
}

} // namespace

SceneModel scene_model(const Workspace& workspace) {
    SceneModel model{.serial = workspace.opened_count,
                     .is_shown = workspace.has_scene(),
                     .title = window_title(workspace),
                     .shows_panel = workspace.show_panel,
                     .shows_problems = workspace.show_problems && workspace.problems_model,
                     .recording = recording_model(workspace)};
    if (!workspace.document)
        return model;
    const Document& document = *workspace.document;
    model.state = state_of(workspace, document);
    model.path = document.live.path();
    model.name = to_utf8(model.path.filename());
    model.is_stand_in = document.live.fallback().has_value();
    model.shape = document.live.options().shape;
    if (!document.version)
        return model;
    const bool is_generated = document.summary().generated.has_value();
    model.full_name = system::display_path(system::absolute_path(document.summary().path));
    model.can_save = is_generated || !document.overrides.values().empty();
    model.save_label = is_generated ? "Save as scene" : "Save to file";
    if (!document.version->prepared.diagnostics.has_errors())
        model.window_size = document.scene().window_size;
    return model;
}

FilesModel files_model(const Document& document) {
    const load::SceneSummary& newest = document.live.newest();
    FilesModel model{list_source_files(newest)};
    for (const auto& [path, stamp] : newest.dependencies) {
        if (system::disk().open(path))
            model.used.push_back(path);
    }
    std::set<std::string> names;
    for (const scene::Texture& texture : newest.scene.textures) {
        for (const scene::FileName& file : texture.files)
            names.insert(file.name);
    }
    for (const scene::Draw& draw : newest.scene.draws) {
        if (const auto* shape = std::get_if<scene::shape::ModelFile>(&draw.shape))
            names.insert(shape->file.name);
    }
    const Path folder = newest.path.parent_path();
    for (std::string name : names) {
        std::ranges::replace(name, '\\', '/');
        if (!name.starts_with("builtin:") &&
            !find_file(system::disk(), name, folder, document.live.options().assets).found)
            model.missing.push_back(folder / to_path(name));
    }
    return model;
}

void edit_at(Workspace& workspace, const command::EditPlace& place) {
    const bool is_users = !place.file.empty() && system::disk().stamp(place.file).exists;
    const FilePlace chosen =
        is_users
            ? FilePlace{system::absolute_path(place.file), std::max(place.line, 1), std::max(place.column, 1)}
            : FilePlace{system::absolute_path(workspace.document->live.newest().path)};
    toast_if_failed(workspace, workspace.host.open_in_editor(chosen));
}

void handle(Workspace& workspace, Document& /*document*/, const command::EditPlace& edit) {
    edit_at(workspace, edit);
}

void handle(Workspace& workspace, const command::EditSource& edit) {
    toast_if_failed(workspace, workspace.host.open_in_editor({system::absolute_path(edit.file)}));
}

void handle(Workspace& workspace, const command::DropFiles& drop) {
    if (!drop.files.empty())
        open_dropped_files(workspace, drop.files);
}

void handle(Workspace& workspace, const command::SetRecordingOptions& set) {
    workspace.recording_options = set;
}

} // namespace glibview::app
