#include "ui/actions.hpp"
#include "ui/panels/panels.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::ui {
namespace {

void draw_key_line(std::string_view keys, std::string_view meaning, float keys_width) {
    const float left = ImGui::GetCursorPosX();
    label(keys, colors::accent);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + dp(keys_width));
    label(meaning);
}

void draw_key_column(std::span<const Action* const> actions, float keys_width) {
    ImGui::BeginGroup();
    for (const Action* action : actions)
        draw_key_line(to_string(action->shortcut), action->description, keys_width);
    ImGui::EndGroup();
}

} // namespace

void draw_keys_dialog(Workspace& workspace) {
    if (!begin_dialog("Keys", workspace.show_keys))
        return;
    const auto actions = available_actions(workspace);
    const auto first_letter = std::ranges::find_if(
        actions, [](const Action* action) { return to_string(action->shortcut).size() == 1; });
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(dp(8), dp(4)));
    draw_key_column({actions.begin(), first_letter}, 100);
    ImGui::SameLine(0, dp(40));
    draw_key_column({first_letter, actions.end()}, 30);
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::Spacing();
    draw_key_line("Turn", "Drag", 70);
    draw_key_line("Pan", "Drag with the right button or with Shift, or scroll with Shift", 70);
    draw_key_line("Zoom",
                  fmt::format("Scroll, or drag with the middle button or with {}",
                              ImGui::GetIO().ConfigMacOSXBehaviors ? "Cmd" : "Ctrl"),
                  70);
    ImGui::PopStyleVar();
    ImGui::Spacing();
    if (primary_button("Close") || ImGui::IsKeyPressed(ImGuiKey_Enter, false) ||
        (ImGui::IsKeyPressed(ImGuiKey_F1, false) && !ImGui::IsWindowAppearing()))
        workspace.show_keys = false;
    ImGui::EndPopup();
}

} // namespace glibview::ui
