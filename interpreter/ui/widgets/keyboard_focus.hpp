#pragma once

// Who has the keyboard: the scene, or the widgets. Both want the arrows, Space, Enter and Home. The scene has
// them until Tab or F6 is pressed. Then Tab moves among the widgets of a pane, and F6 goes to the next pane.
// Esc, or a click, gives the keyboard back to the scene.
namespace glibview::ui {

/// The pane that Tab enters first, if it is shown.
inline constexpr const char* main_pane = "panel";

/// Call these just after ImGui::NewFrame(), and just before ImGui::Render().
void update_keyboard_focus();
void remember_keyboard_focus();

bool widgets_have_keyboard();

/// Whether Enter has been pressed for a dialog as a whole, and not for the button that has the keyboard.
bool is_dialog_entered();

} // namespace glibview::ui
