#include "ui/panels/panels.hpp"
#include "ui/panels/parts.hpp"

#include <algorithm>

namespace glibview::ui {
namespace {

/// Continues the line with a message, or starts a new line if too little of this one is left.
void draw_message_after(std::string_view message, colors::Rgb color) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < std::min(text_width(message), dp(220)))
        ImGui::NewLine();
    paragraph(message, color);
}

void draw_related_place(Context& context, const app::RelatedModel& place) {
    ImGui::PushID(&place);
    ImGui::Indent(dp(16));
    if (!place.where.label.empty()) {
        if (link_button("place", place.where.label))
            edit_place(context, place.where);
        draw_message_after(place.message, colors::dim);
    } else {
        paragraph(place.message, colors::dim);
    }
    draw_excerpt(place.excerpt, colors::dim, ImGui::GetContentRegionAvail().x - dp(8));
    ImGui::Unindent(dp(16));
    ImGui::PopID();
}

void draw_pixel_links(Context& context, const app::ProblemPixels& pixels) {
    if (link_button("mark", pixels.is_marked ? "Hide the marks" : "Mark its pixels"))
        context.send(pixels.mark);
    ImGui::SameLine(0, dp(16));
    if (link_button("step", "Step to one"))
        context.send(pixels.step);
}

/// Returns whether the problem was clicked anywhere but on one of its links.
bool draw_problem(Context& context, const app::Problem& problem) {
    const colors::Rgb color = severity_color(problem.severity);
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
    ImGui::SetCursorScreenPos(im(corner + glm::vec2(dp(8), dp(5))));
    ImGui::BeginGroup();
    label(to_string(problem.severity), color);
    if (const std::string& place = problem.where.label; !place.empty()) {
        ImGui::SameLine();
        label(place, colors::accent);
    }
    if (!problem.code.empty()) {
        ImGui::SameLine();
        draw_code_link(context, problem.code);
    }
    draw_message_after(problem.message, colors::text);
    draw_excerpt(problem.excerpt, color, ImGui::GetContentRegionAvail().x - dp(8));
    for (const app::RelatedModel& place : problem.related)
        draw_related_place(context, place);
    if (problem.pixels)
        draw_pixel_links(context, *problem.pixels);
    ImGui::EndGroup();

    // Where widgets overlap, Dear ImGui gives a click to the first. So this button comes after the links.
    const float height = item_rect().max.y + dp(7) - corner.y;
    ImGui::SetCursorScreenPos(im(corner));
    const bool clicked = invisible_button("problem", {width, height});
    if (ImGui::IsItemHovered()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        ImGui::GetWindowDrawList()->AddRectFilled(im(item_rect().min), im(item_rect().max),
                                                  draw_color(colors::text, 0.06F), dp(4));
    }
    return clicked;
}

void draw_problems_header(Context& context) {
    ImGui::SetCursorPosX(dp(16));
    ImGui::AlignTextToFramePadding();
    label("Problems");
    if (ImGui::GetWindowWidth() > dp(420)) {
        ImGui::SameLine(0, dp(12));
        label("Click one to open it in your editor", colors::dim);
    }
    align_right(text_width("Copy") + 2 * ImGui::GetStyle().FramePadding.x + ImGui::GetFrameHeight());
    if (flat_button("Copy"))
        ImGui::SetClipboardText(context.models.problems->text.c_str());
    ImGui::SameLine(0, 0);
    if (icon_button("hide", Icon::close, context.tooltip_of(app::Action::problems)))
        context.run(app::Action::problems);
}

} // namespace

void draw_problem_list(Context& context, std::span<const app::Problem> problems) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(dp(8), dp(3)));
    for (int index = 0; const app::Problem& problem : problems) {
        ImGui::PushID(index++);
        if (draw_problem(context, problem))
            edit_place(context, problem.where);
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
}

void draw_problems(Context& context, const ScreenRect& area) {
    begin_pane("problems", area, colors::panel, {8, 6}, true);
    ImGui::GetWindowDrawList()->AddRectFilled({area.max.x - dp(1), area.min.y}, im(area.max),
                                              draw_color(colors::line));
    draw_problems_header(context);
    const float header_height = ImGui::GetCursorPosY();
    ImGui::BeginChild("list", {0, 0}, ImGuiChildFlags_NavFlattened);
    draw_problem_list(context, context.models.problems->items);
    context.layout.problems_height = header_height + ImGui::GetCursorPosY() + dp(6);
    ImGui::EndChild();
    ImGui::End();
}

} // namespace glibview::ui
