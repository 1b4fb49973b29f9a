#pragma once

#include "app/view_models.hpp"
#include "system/logged_files.hpp"

// protocol/ is the language between a web page and the program. The two run on different threads, so all that
// they say to each other is a message: a plain structure, sent as JSON. The page sends an Input, most often a
// command of app/. The program sends back events, and the view models that have changed. No field is listed
// twice: json.hpp finds the names of fields, types and enumerators by reflection, and typescript.hpp writes
// web/page/messages.d.ts from the same names. A test fails if that file is out of date.
//
// A path in a message is relative to the top of the page's files, and has "/" between its parts.
namespace glibview::protocol {

/// Bytes travel beside the JSON, as a Uint8Array.
struct Bytes {
    std::string bytes;
};

namespace input {

struct Start {
    app::Chrome chrome = app::Chrome::full;
    bool has_command_key = false;
};
/// A scene that uses the file is loaded again.
struct WriteFile {
    Path path;
    Bytes bytes;
};
struct RemoveFile {
    Path path;
};
/// Opens a .glib, a shader or a model.
struct OpenScene {
    Path path;
    std::string manifest; ///< Empty, or an exported page's glibview.json, or the text of a SessionChanged.
    std::string values;   ///< Empty, or the text of a ValuesChanged.
    std::string shape;    ///< The shape for shaders that have no scene. If it is empty, the manifest decides.
    std::optional<double>
        seconds;             ///< The clock stands still there, and the picture is that of `render --time`.
    bool is_resumed = false; ///< See app::StartOptions.
};
/// Replaces the unsaved values with those of another tab.
struct ReplaceValues {
    std::string values;
};
/// Draws the picture again, so that the page can copy it.
struct Redraw {};
struct Apply {
    app::Command command;
};
/// A message of the Debug Adapter Protocol, from an editor's debugger.
struct DebugRequest {
    std::string message;
};

using Input =
    std::variant<Start, WriteFile, RemoveFile, OpenScene, ReplaceValues, Redraw, Apply, DebugRequest>;

} // namespace input

namespace event {

/// The program has changed one of its files, as Save to file does.
struct FileWritten {
    Path path;
    Bytes bytes;
    /// The user's values at that moment. Restoring them after an undo of the save makes them unsaved again.
    tuning::Snapshot values;
};
/// The user has made a hardcopy.
struct PictureSaved {
    std::string name;
    Bytes bytes;
};
/// `zip` belongs in the `<script id="scene">` of a page of that name.
struct SceneExported {
    std::string name;
    Bytes zip;
};
/// The user wants the editor here. The file may not exist yet.
struct EditWanted {
    Path path;
    int line = 1;
    int column = 1;
};
/// The user has run an action that is the page's own: `open`, `record`, `undo` or `redo`.
struct ActionWanted {
    app::Action action = app::Action::open;
};
struct StepTaken {
    tuning::Step step;
};
/// A scene's unsaved values, in their stored form. The text is empty if there are none.
struct ValuesChanged {
    Path scene;
    std::string values;
};
/// The view, the clock and the shape, from which another instance of the program can go on.
struct SessionChanged {
    std::string manifest;
};
struct OpeningFailed {
    std::string reason;
};
/// The program has looked for files. A host that has given it only some of them can now give it these.
struct FilesLookedFor {
    system::FileLookups lookups;
};
/// A response or an event of the Debug Adapter Protocol.
struct DebugReply {
    std::string message;
};

using Event = std::variant<FileWritten, PictureSaved, SceneExported, EditWanted, ActionWanted, StepTaken,
                           ValuesChanged, SessionChanged, OpeningFailed, FilesLookedFor, DebugReply>;

} // namespace event

/// Jobs that need no OpenGL. A second instance of the program does them, so that they never wait for a frame.
namespace tool {

struct PackedFile {
    std::string path;
    Bytes bytes;
};

struct Zip {
    std::vector<PackedFile> files;
};
struct Unzip {
    Bytes zip;
};
struct FindCodeEntry {
    std::string code;
};
/// Lists the files that can be drawn, the likeliest first. Only the bytes of text files are looked at.
struct FindScenes {
    std::vector<PackedFile> files;
};
/// Changes the language server's files, and then gives it messages of the Language Server Protocol.
struct ServeLanguage {
    bool is_first = false; ///< The server starts afresh, with no files.
    std::vector<std::string> removed;
    std::vector<PackedFile> written;
    std::vector<std::string> messages;
};

struct Zipped {
    Bytes zip;
};
/// The files of a zip, without folders and without what macOS adds.
struct Unzipped {
    std::vector<PackedFile> files;
};
struct CodeEntryFound {
    CodeEntry entry;
};
struct ScenesFound {
    std::vector<Path> paths;
};
struct LanguageServed {
    std::vector<std::string> messages;
    system::FileLookups lookups; ///< What the server has looked for, and had not before.
};
struct Refused {
    std::string reason;
};

using Request = std::variant<Zip, Unzip, FindCodeEntry, FindScenes, ServeLanguage>;
using Reply = std::variant<Zipped, Unzipped, CodeEntryFound, ScenesFound, LanguageServed, Refused>;

Reply answer(const Request& request);

} // namespace tool

} // namespace glibview::protocol
