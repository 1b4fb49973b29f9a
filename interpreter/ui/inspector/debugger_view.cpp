#include "ui/inspector/views.hpp"
#include "ui/panels/parts.hpp"

#include <algorithm>
#include <cmath>

namespace glibview::ui {
namespace {

void draw_step_button(Context& context, const char* text, Icon icon, app::Action action) {
    if (icon_text_button(text, icon))
        context.run(action);
    tooltip(context.tooltip_of(action));
    ImGui::SameLine(0, dp(2));
}

void draw_timeline(Context& context, const app::StopModel& model) {
    const float caption_width = text_width("End, after 000000 steps");
    const auto last = static_cast<double>(model.stop_count - 1);
    const auto stop = static_cast<double>(model.stop);
    const SliderInput input = slider("timeline", last > 0 ? stop / last : 0,
                                     ImGui::GetContentRegionAvail().x - caption_width, std::nullopt);
    tooltip("Drag through the run");
    const double wanted = input.fraction ? std::round(*input.fraction * last) : stop + input.steps;
    if (const double clamped = std::clamp(wanted, 0., last); clamped != stop)
        context.send(command::GoToStop{static_cast<std::size_t>(clamped)});
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    label(model.position, colors::dim);
}

void draw_value_row_tip(const app::ValueRow& row) {
    std::string tip = row.exact;
    if (!row.geometry.empty())
        tip += "\n" + row.geometry;
    if (row.command && !row.is_unfolded)
        tip += "\nClick to see where this came from";
    tooltip(tip);
}

/// Draws a name and its value across the pane, and under them, a vector's space if `with_geometry` is set.
void draw_value_row(Context& context, const app::ValueRow& row, float name_width, bool with_geometry) {
    const glm::vec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0F),
                         ImGui::GetTextLineHeight() + dp(3));
    if (invisible_button("row", size) && row.command)
        context.send(*row.command);
    const ScreenRect area = item_rect();
    const float indent = dp(14) * static_cast<float>(row.depth + 1);
    if (ImGui::IsItemVisible()) {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        if (row.command && ImGui::IsItemHovered()) {
            ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
            list.AddRectFilled(im(area.min), im(area.max), draw_color(colors::hovered), dp(3));
        }
        draw_value_row_tip(row);
        if (row.is_unfolded)
            draw_icon(*row.is_unfolded ? Icon::expanded : Icon::step_forward,
                      {area.min.x + indent - dp(8), area.centre().y}, colors::dim);
        else if (row.is_new)
            list.AddCircleFilled({area.min.x + indent - dp(8), area.centre().y}, dp(2),
                                 draw_color(colors::warning));
        const std::string name = shortened(row.name, size.x / 2 - indent);
        glm::vec2 at = area.min + glm::vec2(indent, dp(1));
        list.AddText(im(at), draw_color(colors::text), name.c_str());
        at.x += std::max(text_width(name), name_width) + dp(10);
        if (row.swatch) {
            draw_swatch(*row.swatch, at);
            at.x += ImGui::GetTextLineHeight() + dp(4);
        }
        const colors::Rgb usual = row.is_new ? colors::warning : colors::accent;
        list.AddText(im(at),
                     draw_color(!row.is_finite ? colors::error
                                : row.command  ? usual
                                               : colors::dim),
                     shortened(row.text, area.max.x - at.x).c_str());
    }
    if (!with_geometry || row.geometry.empty())
        return;
    push_font(Font::caption);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + indent + dp(10));
    paragraph(row.geometry, colors::dim);
    ImGui::PopFont();
}

void draw_value_rows(Context& context, std::span<const app::ValueRow> rows, bool with_geometry) {
    constexpr std::size_t most_aligned_characters = 12;
    push_font(Font::code);
    float name_width = 0;
    for (const app::ValueRow& row : rows)
        name_width = std::max(name_width, text_width(row.name.substr(0, most_aligned_characters)));
    for (int index = 0; const app::ValueRow& row : rows) {
        ImGui::PushID(index++);
        draw_value_row(context, row, name_width, with_geometry);
        ImGui::PopID();
    }
    ImGui::PopFont();
}

void draw_origin(Context& context, const app::OriginModel& origin) {
    ImGui::PushID("origin");
    ImGui::PushStyleColor(ImGuiCol_ChildBg, to_imvec(colors::raised));
    ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, dp(4));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(dp(8), dp(4)));
    ImGui::BeginChild("card", {ImGui::GetContentRegionAvail().x, 0},
                      ImGuiChildFlags_NavFlattened | ImGuiChildFlags_AutoResizeY |
                          ImGuiChildFlags_AlwaysUseWindowPadding);
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
    ImGui::AlignTextToFramePadding();
    label("Where did this come from?");
    align_right(text_width("Return") + 2 * ImGui::GetStyle().FramePadding.x);
    if (flat_button("Return"))
        context.send(command::LeaveOrigin());
    tooltip("Go back to where you asked");
    ImGui::PushID("value");
    draw_value_rows(context, {&origin.value, 1}, true);
    ImGui::PopID();
    paragraph(origin.story, colors::dim);
    draw_value_rows(context, origin.sources, false);
    if (!origin.corners.items.empty())
        draw_menu(context, "##corner", origin.corners, ImGui::GetContentRegionAvail().x);
    ImGui::EndChild();
    ImGui::PopID();
    ImGui::Dummy({0, dp(4)});
}

/// The callers come first, as in a path, and the row wraps.
void draw_call_stack(Context& context, const app::Menu& frames) {
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    for (auto frame = frames.items.rbegin(); frame != frames.items.rend(); ++frame) {
        const char* text = frame->label.c_str();
        if (frame != frames.items.rbegin()) {
            ImGui::SameLine(0, 0);
            ImGui::Dummy({dp(14), ImGui::GetFrameHeight()});
            draw_icon(Icon::step_forward, item_rect().centre(), colors::dim);
            if (item_rect().max.x + text_width(text) + dp(16) < right)
                ImGui::SameLine(0, 0);
        }
        ImGui::PushID(static_cast<int>(frame - frames.items.rbegin()));
        if (segment_button(text, frame->is_chosen, 0))
            context.send(frame->command);
        tooltip("The call stack. Click a function to see its variables");
        ImGui::PopID();
    }
    ImGui::Dummy({0, dp(2)});
}

} // namespace

void draw_step_bar(Context& context, const app::StopModel& model) {
    draw_step_button(context, "Back", Icon::back, app::Action::debug_back);
    draw_step_button(context, "Over", Icon::over, app::Action::debug_over);
    draw_step_button(context, "Into", Icon::down, app::Action::debug_into);
    draw_step_button(context, "Out", Icon::up, app::Action::debug_out);
    if (!model.invocations.items.empty()) {
        ImGui::SameLine(0, dp(12));
        draw_menu(context, "##invocation", model.invocations, dp(170));
        tooltip("Step through the fragment, or a run of an earlier stage that led to it");
    }
    ImGui::SameLine(0, dp(12));
    draw_timeline(context, model);
}

void draw_variables(Context& context, const app::StopModel& model, float width) {
    ImGui::BeginGroup();
    begin_scrolling("variables", {width, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(dp(8), dp(1)));
    // The answer is at the top, and the value that was clicked may have been far below.
    const std::string origin = model.origin ? model.origin->value.name + model.origin->story : "";
    if (std::exchange(context.layout.shown_origin, origin) != origin)
        ImGui::SetScrollY(0);
    draw_call_stack(context, model.call_stack);
    if (model.origin)
        draw_origin(context, *model.origin);
    for (const app::VariableGroup& group : model.variables) {
        ImGui::PushID(group.title.c_str());
        section_title(group.title);
        draw_value_rows(context, group.rows, true);
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
    ImGui::EndGroup();
}

} // namespace glibview::ui
