#pragma once

#include "ui/workspace.hpp"

#include <imgui.h>

#include <vector>

namespace glibview::ui {

struct Shortcut {
    ImGuiKey key = ImGuiKey_None;
    bool command = false; ///< With Ctrl; on macOS, with Cmd, which ImGui reports as Ctrl.
    bool shift = false;
};

/// Something that a key does. Buttons do the same through it, and F1 lists them all.
struct Action {
    Shortcut shortcut;
    const char* description;
    void (*run)(Workspace&);
    bool needs_scene = true;
    bool needs_files = false; ///< An exported page has no such action.
};

namespace actions {
extern const Action open, reload, edit, save, save_preset, undo, hardcopy, record, export_page, keys, play,
    step_back, step_forward, rewind, frame, reset_view, problems, inspect, faults;
} // namespace actions

/// Those that the window has, and whose keys reach it.
std::vector<const Action*> keyed_actions(const Workspace& workspace);

void run_pressed_shortcuts(Workspace& workspace);

/// "Ctrl+S".
std::string to_string(const Shortcut& shortcut);

/// "Save the values into the .glib (Ctrl+S)".
std::string hint(const Action& action);

} // namespace glibview::ui
