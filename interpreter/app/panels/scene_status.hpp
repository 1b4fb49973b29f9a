#pragma once

#include "app/files/catalog.hpp"
#include "app/panels/parts.hpp"

namespace glibview::app {

enum class SceneState {
    closed,
    loading, ///< From the opening, or from a change to one of the scene's files, until the result is on show.
    drawn,
    error,     ///< The scene has errors, even if its last good picture is still shown.
    gpu_reset, ///< The scene has made the system reset the GPU. Only a change to a file draws it again.
};

struct RecordingModel {
    VideoFormat format = VideoFormat::mp4;
    bool labels = true;
    std::string stop_label; ///< Such as "Stop 0:12". Empty unless a video is being recorded.
};

/// The open scene as a whole: what a toolbar and a title bar show.
struct SceneModel {
    SceneState state = SceneState::closed;
    std::size_t serial = 0; ///< A number that changes whenever a scene is opened.
    bool is_shown =
        false; ///< A load has ended, with or without errors, and no start screen covers the scene.
    Path path;
    std::string name;
    std::string full_name;    ///< The whole path, as the user reads it.
    std::string title;        ///< Such as "oval.glib* - 1 error - glibview". The star is for unsaved values.
    bool is_stand_in = false; ///< A bundled example is shown until the user's own file exists.
    std::string shape;        ///< The shape that the user has chosen for shaders without a scene, if any.
    bool can_save = false;
    std::string save_label;
    bool shows_panel = true;
    bool shows_problems = false;
    /// The size that the scene asks for with WindowSize. Unset if the version on show has errors.
    std::optional<glm::ivec2> window_size;
    RecordingModel recording;
};

struct FilesModel {
    std::vector<CatalogEntry>
        sources;               ///< The scene's own file, then the shaders that it uses, or names but lacks.
    std::vector<Path> used;    ///< All the files that the scene has read, models and textures too.
    std::vector<Path> missing; ///< The models and textures that it names, but that are not there.
};

SceneModel scene_model(const Workspace& workspace);
FilesModel files_model(const Document& document);

/// Opens the user's editor at a place, or on the scene's own file if there is no such file.
void edit_at(Workspace& workspace, const command::EditPlace& place);

} // namespace glibview::app
