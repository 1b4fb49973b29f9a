#pragma once

#include "ui/workspace.hpp"

#include <imgui.h>

#include <vector>

namespace glibview::ui {

struct Shortcut {
    ImGuiKey key = ImGuiKey_None;
    /// The key is pressed with Ctrl, or on macOS with Cmd, which ImGui reports as Ctrl.
    bool command = false;
    bool shift = false;
};

/// A command of the window. Its key and its button both run it, and F1 lists them all.
struct Action {
    Shortcut shortcut;
    const char* description;
    void (*run)(Workspace&);
    bool needs_scene = true;
    bool needs_files = false; ///< The action opens or changes files, so an exported page lacks it.
};

namespace actions {
extern const Action open, reload, edit, save, save_preset, undo, hardcopy, record, export_page, keys, play,
    step_back, step_forward, rewind, frame, reset_view, problems, inspect, highlight_nan;
} // namespace actions

/// The actions that this window has, except any whose key a browser keeps for itself.
std::vector<const Action*> available_actions(const Workspace& workspace);

void run_pressed_shortcuts(Workspace& workspace);

/// The shortcut as the user reads it, such as "Ctrl+S".
std::string to_string(const Shortcut& shortcut);

/// The description and the shortcut, such as "Save the values into the .glib (Ctrl+S)".
std::string action_tooltip(const Action& action);

} // namespace glibview::ui
