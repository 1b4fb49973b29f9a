#pragma once

#include "base/code_index.hpp"
#include "ui/catalog.hpp"
#include "ui/document.hpp"
#include "ui/export.hpp"
#include "ui/hardcopy.hpp"
#include "ui/recording.hpp"
#include "ui/window.hpp"

namespace glibview::ui {

struct Action;

/// A short notification that disappears by itself.
struct Toast {
    std::string text;
    bool is_failure = false;
    double expires_at = 0;
    Path file; ///< A file that the toast offers to show. It may be empty.
};

struct StartScreen {
    std::vector<CatalogEntry> examples;
    std::vector<CatalogEntry> recent;
    Path folder;
    std::string typed; ///< The text in the path field.
    bool wants_focus = false;
    std::optional<FileStamp> listed; ///< The folder's stamp when `entries` was listed.
    Result<std::vector<CatalogEntry>> entries = std::vector<CatalogEntry>();
};

struct HardcopyForm {
    bool open = false;
    bool asks_to_replace = false;
    Path folder; ///< The folder that `name` is relative to.
    std::string name;
    HardcopyOptions options;
    std::string failure;
    std::optional<Hardcopy> in_progress;
};

struct PresetForm {
    bool open = false;
    std::string name;
    std::string failure;
};

/// The dialog that explains a problem's code.
struct CodeDialog {
    bool open = false;
    CodeEntry entry;
};

/// The state of the whole window. Panels read and edit it, once a frame.
struct Workspace {
    WindowOptions options;
    std::function<void()> wake; ///< Makes the window poll the engine. Any thread may call this.
    double now = 0;             ///< The wall clock, in seconds.
    bool quitting = false;
    /// An action that waits one frame, so that it sees the value that was being typed.
    const Action* after_typing = nullptr;

    std::unique_ptr<Document> document;
    /// A scene to open at the start of the next frame, since this frame may still show the old document.
    std::optional<Path> to_open;
    std::string after_opening; ///< A toast to show once `to_open` has been opened.
    /// While there is a start screen, it is shown in place of the document.
    std::optional<StartScreen> start_screen;

    int tab = 0;
    float panel_width = 400; ///< The side panel's width, in design units.
    bool show_panel = true;
    bool show_labels = false;
    bool show_keys = false;
    Diagnostics load_problems; ///< The problems of the latest load, and the window's own warnings about it.
    Diagnostics problems;      ///< `load_problems`, and what is wrong with the picture.
    std::size_t problems_revision = 0; ///< Counts the times that `problems` has been rebuilt.
    bool show_problems = false;
    float problems_height = 0;        ///< The height that the list needs, in points.
    float problems_room = 0;          ///< The height that the scene gives up for the list, in points.
    bool has_failed_to_store = false; ///< The latest attempt to store the unsaved values failed.
    bool shows_progress = false;
    /// How long the current frame has taken, if it is slow enough to mention.
    std::optional<double> busy_seconds;
    std::vector<CatalogEntry> editable; ///< The files in the Edit menu.
    std::vector<std::string> models;    ///< The models in the Shape menu.
    HardcopyForm hardcopy;
    PresetForm preset_form;
    CodeDialog code_dialog;
    std::optional<PageExport> exporting;
    RecordingOptions recording_options;
    std::optional<VideoRecording> recording;
    std::optional<Toast> toast;

    /// Whether a scene is on show, with or without errors.
    bool has_scene() const { return document && document->version && !start_screen; }
};

/// Tells the user that an example is shown in place of `scene`.
std::string fallback_notice(const Path& scene);

/// Replaces the document. What the command line says of values and time applies only to its own scene.
void open_scene(Workspace& workspace, const Path& path);

void close_scene(Workspace& workspace);

/// The folder for the scene's pictures, videos and exported pages.
Path output_folder(const Document& document);

void show_start_screen(Workspace& workspace);
void show_hardcopy_form(Workspace& workspace);
void show_preset_form(Workspace& workspace);

/// start_export() begins to write a web page beside the scene, under an unused name. poll_export() reports
/// the result once there is one.
void start_export(Workspace& workspace);
void poll_export(Workspace& workspace);

/// Adopts the document's newest load, and opens the list of problems if it has a new one.
void handle_reload(Workspace& workspace);

/// Lists what is wrong with the picture. Returns whether that has changed.
bool update_diagnosis(Workspace& workspace, bool is_at_rest);

/// Stores the values that the document's file lacks, if they have changed.
void store_unsaved_values(Workspace& workspace);
/// Stores the unsaved values even if they have not changed,
/// since another window may have removed one meanwhile.
void store_unsaved_values_on_closing(Workspace& workspace);

void show_toast(Workspace& workspace, std::string text);
/// Shows a toast about a file that has been made for the user, with a button that opens the file.
void show_file_toast(Workspace& workspace, std::string text, const Path& file);
/// Prints a failure on standard error.
void print_if_failed(const Status& status);
/// Prints a failure on standard error, and shows it in a toast.
void toast_if_failed(Workspace& workspace, const Status& status);

/// Opens the user's editor at `where`, or on the scene's own file if `where` is nowhere.
void edit_at(Workspace& workspace, const Location& where);

/// A place as in "oval.glib:13". Empty for nowhere.
std::string short_place(const Location& where);

/// The counts of problems, as in "2 errors, 1 warning". Empty if there are none.
std::string problem_summary(const Diagnostics& problems);

/// The title, as in "oval.glib* - 1 error - glibview". The star means that there are unsaved values.
std::string window_title(const Workspace& workspace);

} // namespace glibview::ui
