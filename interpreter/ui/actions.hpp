#pragma once

#include "ui/workspace.hpp"

#include <imgui.h>

#include <span>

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
};

namespace actions {
extern const Action open, reload, edit, save, undo, hardcopy, keys, play, step_back, step_forward, rewind,
    frame, reset_view, problems, inspect, faults;
} // namespace actions

std::span<const Action* const> all_actions();

void run_pressed_shortcuts(Workspace& workspace);

/// "Ctrl+S".
std::string to_string(const Shortcut& shortcut);

/// "Save the values into the .glib (Ctrl+S)".
std::string hint(const Action& action);

} // namespace glibview::ui
