#include "ui/panels/panels.hpp"
#include "ui/panels/parts.hpp"
#include "ui/widgets/keyboard_focus.hpp"

#include <imgui_stdlib.h>

namespace glibview::ui {

void draw_preset_list(Context& context) {
    const std::vector<std::string>& presets = context.models.controls.presets;
    if (presets.empty())
        return;
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    const float padding = ImGui::GetStyle().FramePadding.x;
    fitted_label("Presets", text_width("Presets"), colors::dim);
    for (const std::string& preset : presets) {
        const std::string name = shortened(preset, dp(240));
        const float width = text_width(name) + 2 * padding;
        if (item_rect().max.x + ImGui::GetStyle().ItemSpacing.x + width <= right)
            ImGui::SameLine();
        ImGui::PushID(preset.c_str());
        if (ImGui::Button("##preset", {width, 0}))
            context.send(command::ChoosePreset{preset});
        ImGui::GetWindowDrawList()->AddText(im(item_rect().min + vec(ImGui::GetStyle().FramePadding)),
                                            draw_color(colors::text), name.c_str());
        ImGui::PopID();
    }
    ImGui::Spacing();
}

void draw_preset_dialog(Context& context) {
    const std::optional<app::PresetModel>& model = context.models.dialogs.preset;
    if (!begin_dialog(context, "preset", "Save a preset", model.has_value()))
        return;
    const app::PresetModel& form = model.value();
    const float width = dp(360);
    paragraph(form.hint, colors::dim, width);
    ImGui::SetNextItemWidth(width);
    if (ImGui::IsWindowAppearing())
        ImGui::SetKeyboardFocusHere();
    if (std::string name = form.name; ImGui::InputText("##name", &name, ImGuiInputTextFlags_AutoSelectAll))
        context.send(command::EditPresetName{name});
    if (!form.failure.empty())
        paragraph(form.failure, colors::error, width);
    if (!form.warning.empty())
        paragraph(form.warning, colors::warning, width);

    // Enter in the field never replaces a preset, since it is easily pressed twice.
    if (const bool is_pressed = primary_button((form.save_label + "###save").c_str());
        is_pressed || is_dialog_entered())
        context.send(command::SavePreset{is_pressed && !form.warning.empty()});
    ImGui::SameLine();
    if (ImGui::Button("Cancel"))
        context.send(command::CloseDialog());
    ImGui::EndPopup();
}

} // namespace glibview::ui
