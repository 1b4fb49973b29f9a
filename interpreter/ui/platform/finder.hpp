#pragma once

#include "base/files.hpp"

#include <functional>

namespace glibview::ui {

/// macOS sends an app the files that are double-clicked or dropped on its icon, and puts none on its command
/// line. Call this before GLFW starts, to receive those files. On other systems this does nothing.
void listen_to_finder(const std::function<void(Path)>& open);

/// An app that the Finder starts has only the system's own folders in its PATH, and so would not find ffmpeg
/// or an editor. This adds the package managers' folders. It does nothing on other systems.
void complete_search_path();

/// A Mac's PATH, with the folders of Homebrew and MacPorts after it, where it lacks them.
std::string with_package_folders(std::string search_path);

} // namespace glibview::ui
