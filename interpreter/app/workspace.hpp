#pragma once

#include "app/document/document.hpp"
#include "app/files/export.hpp"
#include "app/files/hardcopy.hpp"
#include "app/files/recording.hpp"
#include "app/files/saving.hpp"
#include "app/history.hpp"
#include "app/host.hpp"
#include "app/pointer.hpp"
#include "app/view_models.hpp"

#include <cmath>

namespace glibview::app {

/// A short notification that disappears by itself.
struct Toast {
    std::string text;
    bool is_failure = false;
    double expires_at = 0;
    Path file; ///< A file that the toast offers to show. It may be empty.
};

struct StartScreen {
    StartScreenModel model;
    Path folder;
    std::optional<FileStamp> listed; ///< The folder's stamp when the model's entries were listed.
};

struct HardcopyForm {
    bool asks_to_replace = false;
    Path folder; ///< The folder that `name` is relative to.
    std::string name;
    HardcopyOptions options;
    std::string failure;
    std::optional<Hardcopy> in_progress;
};

struct PresetForm {
    std::string name;
    std::string failure;
};

/// All of the application's state. Commands change it, and the models are made from it. Times are those of
/// Host::now_seconds().
struct Workspace {
    Workspace(Host& its_host, Environment its_environment);

    Host& host;
    const Environment environment;
    const std::shared_ptr<const std::vector<ActionModel>> actions;
    StartOptions options;
    bool quitting = false;
    double frame_began_at = 0;
    bool has_changed = false; ///< Something that is no command has changed the models in this frame.

    std::unique_ptr<Document> document;
    std::size_t opened_count = 0;
    std::optional<StartScreen> start_screen; ///< While there is one, it is shown in place of the document.
    std::shared_ptr<const FilesModel> files_model;

    std::optional<Room> room;
    bool show_panel = true;
    std::size_t requested_checks = 0; ///< How often the user has run Check my work on this scene.
    bool show_labels = false;
    bool shows_pipeline = false;
    std::vector<ThumbnailWish> thumbnail_wishes;

    bool is_held = false;
    double step_ends_at = 0; ///< Until this time, another nudge belongs to the same step.
    double stored_at = 0;
    bool has_failed_to_store = false; ///< The latest attempt to store the unsaved values failed.

    Diagnostics load_problems; ///< The problems of the latest load, and this layer's own warnings about it.
    Diagnostics problems;      ///< `load_problems`, and what is wrong with the picture.
    std::shared_ptr<const ProblemsModel> problems_model;
    bool show_problems = false;
    double loading_since = HUGE_VAL;
    bool shows_progress = false;
    /// How long the current frame has taken, if it is slow enough to mention.
    std::optional<double> busy_seconds;
    std::optional<Toast> toast;

    Dialog dialog = Dialog::none;
    HardcopyForm hardcopy;
    PresetForm preset_form;
    CodeEntry code_entry;
    std::optional<PageExport> exporting;
    command::SetRecordingOptions recording_options;
    std::optional<VideoRecording> recording;

    /// Whether a scene is on show, with or without errors.
    bool has_scene() const { return document && document->version && !start_screen; }
};

/// Replaces the document. What the command line says of values and time applies only to its own scene.
void open_scene(Workspace& workspace, const Path& path);
void close_scene(Workspace& workspace);

/// Adopts the document's newest load, and opens the list of problems if it has a new one.
void handle_reload(Workspace& workspace);

/// The folder for the scene's pictures, videos and exported pages.
Path output_folder(const Document& document);

/// start_export() begins to write a web page beside the scene, under an unused name. poll_export() reports
/// the result once there is one.
void start_export(Workspace& workspace);
void poll_export(Workspace& workspace);

} // namespace glibview::app
