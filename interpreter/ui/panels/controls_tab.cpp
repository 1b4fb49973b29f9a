#include "ui/panels/panels.hpp"
#include "ui/panels/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace glibview::ui {
namespace {

/// Puts the next window to the left of the panel and level with the last widget, so that it covers no slider.
void place_beside_panel(float height) {
    const float top = std::min(item_rect().min.y, ImGui::GetIO().DisplaySize.y - height);
    ImGui::SetNextWindowPos({ImGui::GetWindowPos().x - dp(20), std::max(top, 0.0F)}, ImGuiCond_Always,
                            {1, 0});
}

void tooltip_beside_panel(std::string_view text, float height) {
    if (ImGui::IsItemHovered() && !ImGui::IsAnyMouseDown()) {
        place_beside_panel(height);
        tooltip(text);
    }
}

void draw_checkboxes(Context& context, const app::ControlModel& control) {
    for (std::size_t index = 0; index < control.value.size(); ++index) {
        if (index > 0)
            ImGui::SameLine();
        ImGui::PushID(static_cast<int>(index));
        if (const bool is_on = control.value[index] != 0; checkbox("##on", is_on))
            context.send(command::SetNumber{control.key, index, is_on ? 0. : 1.});
        ImGui::PopID();
    }
}

void draw_color_control(Context& context, const app::ControlModel& control, float width) {
    glm::vec4 color{0, 0, 0, 1};
    for (int index = 0; const double level : control.value)
        color[index++] = static_cast<float>(level);
    const ImGuiColorEditFlags flags =
        ImGuiColorEditFlags_Float | ImGuiColorEditFlags_NoOptions |
        (control.value.size() == 4 ? ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_AlphaPreviewHalf
                                   : ImGuiColorEditFlags_NoAlpha);
    if (ImGui::ColorButton("swatch", {color.r, color.g, color.b, color.a}, flags,
                           {width, ImGui::GetFrameHeight()}))
        ImGui::OpenPopup("picker");
    place_beside_panel(dp(330));
    if (!ImGui::BeginPopup("picker"))
        return;
    ImGui::SetNextItemWidth(dp(270));
    if (ImGui::ColorPicker4("##picker", &color.r,
                            flags | ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                                ImGuiColorEditFlags_DisplayRGB | ImGuiColorEditFlags_DisplayHex))
        context.send(command::SetColor{control.key, color});
    if (ImGui::IsKeyPressed(ImGuiKey_Escape, false))
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

/// Draws the button that folds a long array away. Returns whether the fields are shown.
bool draw_fold_button(const std::string& what, float width) {
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const bool is_unfolded = storage.GetBool(ImGui::GetID("unfolded"));
    if (ImGui::Button(fmt::format("{} {}###fold", is_unfolded ? "Hide" : "Show", what).c_str(), {width, 0}))
        storage.SetBool(ImGui::GetID("unfolded"), !is_unfolded);
    return is_unfolded;
}

void draw_fields(Context& context, const app::ControlModel& control, const app::FieldsModel& fields,
                 float width) {
    const bool is_long = !fields.folded_label.empty();
    const std::string format = fields.decimals ? fmt::format("%.{}f", *fields.decimals) : "%.4g";
    const auto speed = static_cast<float>(std::min(fields.step, 0.1));
    ImGui::BeginGroup();
    const bool is_shown = !is_long || draw_fold_button(fields.folded_label, width);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemInnerSpacing, ImVec2(dp(3), dp(3)));
    scene::Value edited = control.value;
    for (std::size_t first = 0; is_shown && first < edited.size(); first += fields.per_line) {
        const auto line = std::span(edited).subspan(first, std::min(fields.per_line, edited.size() - first));
        if (const ImVec2 size(width, ImGui::GetFrameHeight()); is_long && !is_near_view(size))
            ImGui::Dummy(size);
        else
            drag_fields(std::to_string(first).c_str(), line, width, speed, format.c_str());
    }
    ImGui::PopStyleVar();
    ImGui::EndGroup();
    for (std::size_t index = 0; index < edited.size(); ++index) {
        if (edited[index] != control.value[index])
            context.send(command::SetNumber{control.key, index, edited[index]});
    }
}

void draw_control(Context& context, const app::ControlModel& control, float name_width) {
    const colors::Rgb unset_color = control.is_undeclared ? colors::dim : colors::text;
    fitted_label(control.key.uniform, name_width, control.is_set ? colors::accent : unset_color);
    tooltip_beside_panel(control.description, dp(50));
    ImGui::SameLine();
    const float width = std::max(ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - dp(2), dp(80));
    ImGui::BeginDisabled(control.is_locked);
    if (control.slider)
        draw_slider_and_field(context, *control.slider, width, dp(72));
    else if (control.fields)
        draw_fields(context, control, *control.fields, width);
    else if (control.kind == app::ControlKind::color)
        draw_color_control(context, control, width);
    else
        draw_checkboxes(context, control);
    ImGui::EndDisabled();
    if (control.is_set && !control.is_locked) {
        ImGui::SameLine(0, dp(2));
        if (icon_button("reset", Icon::reset, ""))
            context.send(command::ResetValue{control.key});
        tooltip_beside_panel("Back to the file's value", dp(30));
    }
    if (control.curve)
        draw_key_curve(context, *control.curve, control.is_set);
}

void draw_program(Context& context, const app::ProgramControls& program, float name_width) {
    const bool is_open = section_header(program.label);
    if (ImGui::BeginPopupContextItem("menu")) {
        if (ImGui::Selectable("Reset all of these"))
            context.send(command::ResetValues{program.program});
        ImGui::EndPopup();
    }
    if (!is_open)
        return;
    for (const app::ControlModel& control : program.controls) {
        if (!control.heading.empty())
            section_title(control.heading);
        ImGui::PushID(control.key.uniform.c_str());
        draw_control(context, control, name_width);
        ImGui::PopID();
    }
    ImGui::Spacing();
}

/// One width for all programs, so that their sliders line up.
float name_column_width(const app::ControlsModel& model) {
    float width = dp(40);
    for (const app::ProgramControls& program : model.programs) {
        for (const app::ControlModel& control : program.controls)
            width = std::max(width, text_width(control.key.uniform));
    }
    return std::min(width, std::floor(0.36F * ImGui::GetContentRegionAvail().x));
}

} // namespace

void draw_controls_tab(Context& context) {
    const app::ControlsModel& model = context.models.controls;
    if (!model.shapes.items.empty()) {
        fitted_label("Shape", text_width("Shape") + dp(8));
        ImGui::SameLine();
        draw_menu(context, "##shape", model.shapes, -dp(2), model.shape_hint);
        ImGui::Spacing();
    }
    const float name_width = name_column_width(model);
    for (const app::ProgramControls& program : model.programs) {
        ImGui::PushID(program.label.c_str());
        draw_program(context, program, name_width);
        ImGui::PopID();
    }
    if (model.programs.empty())
        draw_hint(model.hint, model.example);
    if (model.can_reset && ImGui::Button("Reset all values"))
        context.send(command::ResetValues());
}

} // namespace glibview::ui
