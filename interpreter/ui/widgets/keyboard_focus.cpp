#include "ui/widgets/keyboard_focus.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <vector>

namespace glibview::ui {
namespace {

/// Whether, in the last frame, a field or a menu was open. Esc then closes only that.
bool had_something_to_escape = false;
/// The widgets got the keyboard in a dialog or a menu, so the scene gets it back when that closes.
bool was_taken_in_popup = false;

void give_keyboard_to_widgets(bool to_widgets) {
    ImGuiConfigFlags& flags = ImGui::GetIO().ConfigFlags;
    flags =
        to_widgets ? flags | ImGuiConfigFlags_NavEnableKeyboard : flags & ~ImGuiConfigFlags_NavEnableKeyboard;
    if (!to_widgets)
        ImGui::SetNavCursorVisible(false);
}

/// The panes and cards that had widgets in the last frame, in the order in which they were drawn.
std::vector<ImGuiWindow*> panes_with_widgets() {
    std::vector<ImGuiWindow*> panes;
    std::ranges::copy_if(GImGui->Windows, std::back_inserter(panes), [](const ImGuiWindow* window) {
        return window->WasActive && window->RootWindow == window && window->DC.NavLayersActiveMaskNext != 0;
    });
    std::ranges::sort(panes, {}, &ImGuiWindow::BeginOrderWithinContext);
    return panes;
}

void enter_pane(ImGuiWindow* pane) {
    ImGui::NavMoveRequestCancel();
    ImGui::FocusWindow(pane);
    ImGui::NavInitWindow(pane, true);
    ImGui::SetNavCursorVisibleAfterMove();
    give_keyboard_to_widgets(true);
}

void enter_main_pane() {
    const std::vector<ImGuiWindow*> panes = panes_with_widgets();
    const auto main = std::ranges::find(panes, ImGui::FindWindowByName(main_pane));
    if (!panes.empty())
        enter_pane(main != panes.end() ? *main : panes.front());
}

/// After the last pane comes the scene.
void enter_next_pane(bool goes_back) {
    std::vector<ImGuiWindow*> panes = panes_with_widgets();
    if (goes_back)
        std::ranges::reverse(panes);
    const ImGuiWindow* focused =
        widgets_have_keyboard() && GImGui->NavWindow != nullptr ? GImGui->NavWindow->RootWindow : nullptr;
    const auto current = std::ranges::find(panes, focused);
    const auto next = current == panes.end() ? panes.begin() : current + 1;
    ImGui::ClearActiveID();
    if (next == panes.end())
        give_keyboard_to_widgets(false);
    else
        enter_pane(*next);
}

} // namespace

void update_keyboard_focus() {
    const ImGuiIO& io = ImGui::GetIO();
    const bool has_popup = !GImGui->OpenPopupStack.empty();
    if (ImGui::IsKeyPressed(ImGuiKey_F6, false) && !has_popup) {
        was_taken_in_popup = false;
        enter_next_pane(io.KeyShift);
    } else if (ImGui::IsKeyPressed(ImGuiKey_Tab, false) && !io.KeyAlt && !io.KeyCtrl &&
               !widgets_have_keyboard()) {
        was_taken_in_popup = has_popup;
        if (has_popup || io.WantTextInput)
            give_keyboard_to_widgets(true);
        else
            enter_main_pane();
    } else if (ImGui::IsAnyMouseDown() || (was_taken_in_popup && !has_popup) ||
               (ImGui::IsKeyPressed(ImGuiKey_Escape, false) && !had_something_to_escape)) {
        give_keyboard_to_widgets(false);
    }
}

void remember_keyboard_focus() {
    had_something_to_escape = GImGui->ActiveId != 0 || !GImGui->OpenPopupStack.empty();
}

bool widgets_have_keyboard() {
    return (ImGui::GetIO().ConfigFlags & ImGuiConfigFlags_NavEnableKeyboard) != 0;
}

bool is_dialog_entered() {
    return ImGui::IsKeyPressed(ImGuiKey_Enter, false) && !ImGui::IsWindowAppearing() &&
           (!widgets_have_keyboard() || ImGui::GetIO().WantTextInput);
}

} // namespace glibview::ui
