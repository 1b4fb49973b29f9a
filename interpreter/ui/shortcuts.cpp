#include "ui/shortcuts.hpp"

#include "ui/widgets/keyboard_focus.hpp"
#include "ui/widgets/widgets.hpp"

#include <map>

namespace glibview::ui {
namespace {

ImGuiKey key_named(const std::string& name) {
    static const std::map<std::string, ImGuiKey> keys{{" ", ImGuiKey_Space},
                                                      {"Enter", ImGuiKey_Enter},
                                                      {"Home", ImGuiKey_Home},
                                                      {"F1", ImGuiKey_F1},
                                                      {"ArrowLeft", ImGuiKey_LeftArrow},
                                                      {"ArrowRight", ImGuiKey_RightArrow},
                                                      {"F7", ImGuiKey_F7},
                                                      {"F9", ImGuiKey_F9},
                                                      {"F10", ImGuiKey_F10},
                                                      {"ArrowUp", ImGuiKey_UpArrow},
                                                      {"ArrowDown", ImGuiKey_DownArrow}};
    const auto found = keys.find(name);
    return found != keys.end() ? found->second : static_cast<ImGuiKey>(ImGuiKey_A + (name[0] - 'a'));
}

bool is_pressed(const app::Shortcut& shortcut) {
    const ImGuiIO& io = ImGui::GetIO();
    if (shortcut.command != io.KeyCtrl) // On macOS, ImGui reports Cmd as Ctrl.
        return false;
    if (!shortcut.shift) // Each keyboard has the signs in places of its own.
        return io.InputQueueCharacters.contains(static_cast<ImWchar>(shortcut.key[0]));
    return shortcut.shift == io.KeyShift && ImGui::IsKeyPressed(key_named(shortcut.key), shortcut.repeats);
}

app::Focus current_focus() {
    if (ImGui::GetIO().WantTextInput)
        return app::Focus::text;
    return widgets_have_keyboard() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) ? app::Focus::widget
                                                                                       : app::Focus::scene;
}

} // namespace

void run_pressed_shortcuts(Context& context) {
    if (const auto action = std::exchange(context.layout.after_typing, std::nullopt))
        context.run(*action);
    // AltGr, which types characters, arrives as Ctrl and Alt.
    if (ImGui::GetIO().KeyAlt || context.models.dialogs.is_any_open())
        return;
    const app::Focus focus = current_focus();
    for (const app::ActionModel& model : *context.models.actions) {
        for (const app::Shortcut& shortcut : model.shortcuts) {
            if (focus > shortcut.reach || !is_pressed(shortcut))
                continue;
            if (focus == app::Focus::text) {
                finish_typing();
                context.layout.after_typing = model.action;
            } else {
                context.run(model.action);
            }
        }
    }
}

} // namespace glibview::ui
