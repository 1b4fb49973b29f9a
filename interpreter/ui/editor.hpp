#pragma once

#include "system/environment.hpp"

#include <vector>

namespace glibview::ui {

/// A program and its arguments. None is ever read as a command.
using CommandLine = std::vector<std::string>;

struct FilePlace {
    Path file; ///< From the root, so that it can't be taken for an option.
    int line = 1;
    int column = 1;
};

/// What opens `place` in `editor`: a program and any arguments, quoted where they have spaces. {file}, {line}
/// and {column} are filled in; without {file}, a well-known editor is told the line in its own way. Empty if
/// it needs a terminal and `system` has no standard way to open one.
CommandLine editor_command(std::string_view editor, const FilePlace& place, System system);

/// Tries $GLIBVIEW_EDITOR alone, if it is set; otherwise $VISUAL, $EDITOR and then common editors.
Status open_in_editor(const FilePlace& place);

/// Opens a picture in the program that the desktop has for it.
Status open_in_viewer(const Path& file);

} // namespace glibview::ui
