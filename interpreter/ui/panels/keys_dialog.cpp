#include "ui/panels/panels.hpp"
#include "ui/panels/parts.hpp"
#include "ui/widgets/keyboard_focus.hpp"

namespace glibview::ui {
namespace {

void draw_key_lines(std::span<const app::KeyLine> lines, float keys_width) {
    ImGui::BeginGroup();
    for (const app::KeyLine& line : lines) {
        const float left = ImGui::GetCursorPosX();
        label(line.keys, colors::accent);
        ImGui::SameLine();
        ImGui::SetCursorPosX(left + dp(keys_width));
        label(line.meaning);
    }
    ImGui::EndGroup();
}

} // namespace

void draw_keys_dialog(Context& context) {
    const std::optional<app::KeysModel>& model = context.models.dialogs.keys;
    if (!begin_dialog(context, "keys", "Keys", model.has_value()))
        return;
    app::KeysModel keys = model.value();
    keys.gestures.push_back({"Controls", "Tab goes to them, F6 to the next pane, and Esc back to the scene"});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(dp(8), dp(4)));
    draw_key_lines(keys.commands, 100);
    ImGui::SameLine(0, dp(40));
    draw_key_lines(keys.letters, 30);
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::Spacing();
    draw_key_lines(keys.gestures, 70);
    ImGui::PopStyleVar();
    ImGui::Spacing();
    if (primary_button("Close") || is_dialog_entered() ||
        (ImGui::IsKeyPressed(ImGuiKey_F1, false) && !ImGui::IsWindowAppearing()))
        context.send(command::CloseDialog());
    ImGui::EndPopup();
}

} // namespace glibview::ui
