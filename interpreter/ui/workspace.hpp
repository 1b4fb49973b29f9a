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

/// A passing word on how something went.
struct Toast {
    std::string text;
    bool is_failure = false;
    double until = 0;
    Path made; ///< If not empty, it offers to show this file.
};

struct StartScreen {
    std::vector<CatalogEntry> examples;
    std::vector<CatalogEntry> recent;
    Path folder;
    std::string typed; ///< In the path field.
    bool wants_focus = false;
    std::optional<FileStamp> listed; ///< The folder as it was for `entries`.
    Result<std::vector<CatalogEntry>> entries = std::vector<CatalogEntry>();
};

struct HardcopyForm {
    bool open = false;
    bool asks_to_replace = false;
    Path folder; ///< Where `name` starts from.
    std::string name;
    HardcopyOptions options;
    std::string failure;
    std::optional<Hardcopy> under_way;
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
    std::function<void()> wake; ///< Has the window look for news. Any thread may call it.
    double now = 0;             ///< The wall clock, in seconds.
    bool quitting = false;
    const Action* after_typing = nullptr; ///< Waits a frame, so that it sees the value that was being typed.

    std::unique_ptr<Document> document;
    /// Opened at the start of the next frame, since this one may still show the old document.
    std::optional<Path> to_open;
    std::string after_opening;               ///< Told then.
    std::optional<StartScreen> start_screen; ///< In place of the document, while it is there.

    int tab = 0;
    float panel_width = 400; ///< In the design's units.
    bool show_panel = true;
    bool show_labels = false;
    bool show_keys = false;
    Diagnostics load_problems;  ///< The document's, and the window's own remarks on it.
    Diagnostics problems;       ///< Those, and what is wrong with its picture.
    std::size_t load_count = 0; ///< How often `problems` has been made anew.
    bool show_problems = false;
    float problems_height = 0;       ///< In points: what the list needs.
    float problems_room = 0;         ///< In points: what the scene gives up for it.
    bool has_failed_to_keep = false; ///< The unsaved values, at the latest try.
    bool shows_progress = false;
    std::optional<double> busy_seconds; ///< Of a frame that is slow enough to be mentioned.
    std::vector<CatalogEntry> editable; ///< In the Edit menu.
    std::vector<std::string> models;    ///< In the Shape menu.
    HardcopyForm hardcopy;
    PresetForm preset_form;
    CodeDialog code_dialog;
    std::optional<PageExport> exporting;
    RecordingOptions recording_options;
    std::optional<Recording> recording;
    std::optional<Toast> toast;

    /// Whether a scene is on show, with or without errors.
    bool has_scene() const { return document && document->version && !start_screen; }
};

/// Tells the user that an example is shown in place of `scene`.
std::string fallback_notice(const Path& scene);

/// Replaces the document. What the command line says of values and time applies only to its own scene.
void open_scene(Workspace& workspace, const Path& path);

void close_scene(Workspace& workspace);

/// Where what is made of the scene goes.
Path output_folder(const Document& document);

void show_start_screen(Workspace& workspace);
void show_hardcopy_form(Workspace& workspace);
void show_preset_form(Workspace& workspace);

/// Makes a web page beside the scene, under a name that is free; and says how that has gone, once it has.
void start_export(Workspace& workspace);
void follow_export(Workspace& workspace);

/// Takes the document's newest load, and brings any new problem to the user's notice.
void follow_reload(Workspace& workspace);

/// Lists what is wrong with the picture. Returns whether that has changed.
bool follow_diagnosis(Workspace& workspace, bool is_at_rest);

/// Stores the values that the document's file lacks, if they have changed.
void keep_unsaved_values(Workspace& workspace);
/// Stores them even if they have not changed, since another window may have removed one meanwhile.
void keep_unsaved_values_on_closing(Workspace& workspace);

void tell(Workspace& workspace, std::string text);
/// Of a file that has been made for the user.
void tell_of_file(Workspace& workspace, std::string text, const Path& made);
/// On standard error.
void report_if_failed(const Status& status);
/// There, and in the window.
void tell_if_failed(Workspace& workspace, const Status& status);

/// Opens the user's editor there; or on the scene itself, if that is nowhere.
void edit_at(Workspace& workspace, const Location& where);

/// "oval.glib:13"; empty for nowhere.
std::string short_place(const Location& where);

/// "2 errors, 1 warning"; empty if there are none.
std::string problem_summary(const Diagnostics& problems);

/// "oval.glib* - 1 error - glibview": the star is for values that the file doesn't have.
std::string window_title(const Workspace& workspace);

} // namespace glibview::ui
