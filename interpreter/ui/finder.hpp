#pragma once

#include "base/files.hpp"

#include <functional>

namespace glibview::ui {

/// macOS sends an app the files that are double-clicked, or dropped on its icon, and puts none on its command
/// line. Call this before GLFW starts, to have them. It does nothing on other systems.
void listen_to_finder(const std::function<void(Path)>& open);

} // namespace glibview::ui
