#pragma once

#include "app/host.hpp"
#include "system/environment.hpp"

#include <vector>

namespace glibview::ui {

/// A program and its arguments. No shell ever reads them.
using CommandLine = std::vector<std::string>;

using app::FilePlace;

/// Builds the command that opens `place`. `editor` is a program and any arguments, quoted where they have
/// spaces. {file}, {line} and {column} are filled in; without {file}, a well-known editor gets the line in
/// its own syntax. The command is empty if the editor needs a terminal and `system` has no standard way to
/// open one.
CommandLine editor_command(std::string_view editor, const FilePlace& place, system::System system);

/// Tries $GLIBVIEW_EDITOR alone, if it is set; otherwise $VISUAL, $EDITOR and then common editors.
Status open_in_editor(const FilePlace& place);

/// Opens a picture in the program that the desktop has for it.
Status open_in_viewer(const Path& file);

} // namespace glibview::ui
