#include "ui/panels/parts.hpp"

#include <algorithm>
#include <cmath>

namespace glibview::ui {

void draw_slider(Context& context, const app::SliderModel& model, float width) {
    const SliderInput input = slider("slider", model.fraction, width, model.mark);
    if (input.is_grabbed)
        context.send(command::GrabSlider{model.id});
    if (input.fraction)
        context.send(command::MoveSlider{model.id, *input.fraction});
    if (input.steps != 0)
        context.send(command::StepSlider{model.id, input.steps});
}

void draw_slider_and_field(Context& context, const app::SliderModel& model, float width, float field_width) {
    draw_slider(context, model, width - field_width - dp(6));
    ImGui::SameLine(0, dp(6));
    if (double value = model.value; number_field("##number", value, field_width))
        context.send(command::SetSlider{model.id, value});
}

void draw_menu(Context& context, const char* id, const app::Menu& menu, float width,
               std::string_view footer) {
    ImGui::SetNextItemWidth(width);
    if (!ImGui::BeginCombo(id, menu.shown.c_str(), ImGuiComboFlags_HeightLarge))
        return;
    std::string_view group;
    for (int index = 0; const app::MenuItem& item : menu.items) {
        if (std::exchange(group, item.group) != item.group)
            section_title(group);
        ImGui::PushID(index++);
        if (selectable(item.label, item.is_chosen))
            context.send(item.command);
        ImGui::PopID();
    }
    if (!footer.empty()) {
        ImGui::Separator();
        label(footer, colors::dim);
    }
    ImGui::EndCombo();
}

void draw_segmented_menu(Context& context, const char* id, const app::Menu& menu) {
    const auto count = static_cast<float>(menu.items.size());
    const float width = std::floor((ImGui::GetContentRegionAvail().x - dp(2) * (count - 1)) / count);
    ImGui::PushID(id);
    for (const app::MenuItem& item : menu.items) {
        if (&item != menu.items.data())
            ImGui::SameLine(0, dp(2));
        if (segment_button(item.label.c_str(), item.is_chosen, width))
            context.send(item.command);
    }
    ImGui::PopID();
}

bool checkbox(const char* text, bool is_on) {
    return ImGui::Checkbox(text, &is_on);
}

bool begin_dialog(Context& context, const char* id, std::string_view title, bool is_open) {
    if (!begin_modal(id, title, is_open))
        return false;
    if (ImGui::IsKeyPressed(ImGuiKey_Escape, false))
        context.send(command::CloseDialog());
    return true;
}

void draw_hint(std::string_view hint, std::string_view example) {
    paragraph(hint, colors::dim);
    push_font(Font::code);
    label(example);
    ImGui::PopFont();
}

colors::Rgb severity_color(Severity severity) {
    if (severity == Severity::note)
        return colors::dim;
    return severity == Severity::error ? colors::error : colors::warning;
}

void draw_excerpt(const std::optional<app::Excerpt>& excerpt, colors::Rgb color, float room) {
    if (!excerpt)
        return;
    push_font(Font::code);
    ImGui::Dummy({room, ImGui::GetTextLineHeight()});
    const ScreenRect area = item_rect();
    const float start = text_width(excerpt->before);
    const float end = text_width(excerpt->before + excerpt->marked);
    const float left = area.min.x - std::floor(std::max(std::min(end + dp(40) - room, start - dp(40)), 0.0F));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(im(area.min), {area.max.x, area.max.y + dp(2)}, true);
    list.AddText({left, area.min.y}, draw_color(colors::dim),
                 (excerpt->before + excerpt->marked + excerpt->after).c_str());
    list.AddRectFilled({left + start, area.min.y}, {left + end, area.max.y}, draw_color(color, 0.16F));
    list.AddRectFilled({left + start, area.max.y}, {left + end, area.max.y + dp(2)}, draw_color(color));
    list.PopClipRect();
    ImGui::PopFont();
}

void edit_place(Context& context, const app::Place& where) {
    context.send(command::EditPlace{where.file, where.line, where.column});
}

void draw_place(Context& context, const app::Place& where, std::string_view text) {
    if (pressable_label("place", text, colors::accent))
        edit_place(context, where);
}

void draw_code_link(Context& context, const std::string& code) {
    if (link_button("code", code))
        context.send(command::ExplainCode{code});
    tooltip("Explain this problem");
}

void draw_swatch(glm::vec3 color, glm::vec2 corner) {
    const ScreenRect area{corner + dp(1), corner + ImGui::GetTextLineHeight() - dp(1)};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(area.min), im(area.max),
                       ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, 1}), dp(3));
    list.AddRect(im(area.min), im(area.max), draw_color(colors::text, 0.25F), dp(3));
}

} // namespace glibview::ui
