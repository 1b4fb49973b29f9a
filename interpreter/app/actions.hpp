#pragma once

#include "app/options.hpp"

#include <string>
#include <vector>

namespace glibview::app {

struct Workspace;

/// Something that has a key. Its key and its button both send command::Run.
enum class Action {
    open,
    reload,
    edit,
    save,
    undo,
    redo,
    hardcopy,
    export_page,
    check_work,
    panel,
    problems,
    quit,
    keys,
    play,
    step_back,
    step_forward,
    rewind,
    eye,
    global,
    texture,
    object,
    frame,
    reset_view,
    axes,
    perspective,
    wireframe,
    labels,
    inspect,
    highlight_nan,
    debug,
    record,
    save_preset,
    turn_left,
    turn_right,
    turn_up,
    turn_down,
    pan_left,
    pan_right,
    pan_up,
    pan_down,
    zoom_in,
    zoom_out,
    pick,
    pin_left,
    pin_right,
    pin_up,
    pin_down,
    debug_back,
    debug_over,
    debug_into,
    debug_out,
};

/// What has the keyboard. Each of these keeps more keys for itself than the one before.
enum class Focus {
    scene,
    widget, ///< A button or a slider, which needs the arrows, Space, Enter and Home.
    text,   ///< A field, which also needs the letters, and has its own undo.
};

struct Shortcut {
    /// The key as a browser's KeyboardEvent names it, such as "s", " ", "ArrowLeft" or "F1".
    std::string key;
    bool command = false;       ///< The key is pressed with Ctrl, or on a Mac with Cmd.
    std::optional<bool> shift;  ///< Unset for a key such as "+", which needs Shift on some keyboards.
    bool repeats = false;       ///< The action runs again and again while the key is held.
    Focus reach = Focus::scene; ///< The key works with this focus, and with those before it.
    std::string label;          ///< The shortcut as the user reads it, such as "Ctrl+S".
};

struct ActionModel {
    Action action = Action::open;
    std::string description;
    std::string tooltip; ///< The description and the first shortcut, as in "Save a picture (Ctrl+P)".
    std::vector<Shortcut> shortcuts;
};

/// The actions that there are in this environment. A browser keeps some shortcuts for itself.
std::vector<ActionModel> available_actions(const Environment& environment);

/// Null if the action is not among `actions`.
const ActionModel* find_action(const std::vector<ActionModel>& actions, Action action);

} // namespace glibview::app
