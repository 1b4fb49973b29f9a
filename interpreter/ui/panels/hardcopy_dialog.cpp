#include "ui/panels/panels.hpp"
#include "ui/panels/parts.hpp"
#include "ui/widgets/keyboard_focus.hpp"

#include <imgui_stdlib.h>

#include <algorithm>

namespace glibview::ui {
namespace {

constexpr float hardcopy_form_width = 420;

void begin_form_line(std::string_view name) {
    fitted_label(name, dp(44));
    ImGui::SameLine();
}

void edit_hardcopy_name(const app::HardcopyModel& form, std::string& name) {
    begin_form_line("File");
    ImGui::SetNextItemWidth(dp(hardcopy_form_width - 52));
    if (ImGui::IsWindowAppearing())
        ImGui::SetKeyboardFocusHere();
    ImGui::InputText("##name", &name, ImGuiInputTextFlags_AutoSelectAll);
    if (!form.warning.empty())
        ImGui::GetWindowDrawList()->AddRect(im(item_rect().min), im(item_rect().max),
                                            draw_color(colors::warning), dp(4), 0, dp(2));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + dp(52));
    push_font(Font::caption);
    paragraph(form.name_hint, colors::dim, dp(hardcopy_form_width - 52));
    ImGui::PopFont();
}

void edit_hardcopy_side(const char* id, int& side) {
    if (double typed = side; number_field(id, typed, dp(68)))
        side = static_cast<int>(std::clamp(typed, 0.0, 1e9));
}

void edit_hardcopy_size(const app::HardcopyModel& form, glm::ivec2& size) {
    begin_form_line("Size");
    if (!form.fixed_size_text.empty())
        return fitted_label(form.fixed_size_text, dp(hardcopy_form_width - 52), colors::dim);
    edit_hardcopy_side("##width", size.x);
    ImGui::SameLine();
    label("×", colors::dim);
    ImGui::SameLine();
    edit_hardcopy_side("##height", size.y);
    for (const app::SizeChoice& choice : form.sizes) {
        ImGui::SameLine(0, dp(&choice == form.sizes.data() ? 12 : 0));
        if (flat_button(choice.label.c_str()))
            size = choice.size;
    }
}

} // namespace

void draw_hardcopy_dialog(Context& context) {
    const std::optional<app::HardcopyModel>& model = context.models.dialogs.hardcopy;
    if (!begin_dialog(context, "hardcopy", "Hardcopy", model.has_value()))
        return;
    const app::HardcopyModel& form = model.value();
    command::EditHardcopy edited{form.name, form.options};
    ImGui::BeginDisabled(form.is_drawing);
    edit_hardcopy_name(form, edited.name);
    edit_hardcopy_size(form, edited.options.size);
    begin_form_line("");
    ImGui::Checkbox("Print the variables' values on it", &edited.options.labels);
    ImGui::SameLine(0, dp(16));
    ImGui::Checkbox("Axes", &edited.options.axes);
    context.send(edited);
    ImGui::Spacing();
    if (!form.failure.empty())
        paragraph(form.failure, colors::error, dp(hardcopy_form_width));
    if (!form.warning.empty())
        paragraph(form.warning, colors::warning, dp(hardcopy_form_width));

    // Enter in a field never replaces a file, since it is easily pressed twice.
    if (const bool is_pressed = primary_button((form.save_label + "###save").c_str());
        is_pressed || is_dialog_entered())
        context.send(command::SaveHardcopy{is_pressed && !form.warning.empty()});
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (ImGui::Button("Cancel"))
        context.send(command::CloseDialog());
    ImGui::EndPopup();
}

} // namespace glibview::ui
