#include "base/text.hpp"
#include "ui/actions.hpp"
#include "ui/panels/panels.hpp"

#include <algorithm>
#include <cmath>

namespace glibview::ui {
namespace {

/// Continues the line with a message, or starts a new line if too little of this one is left.
void draw_message_after(std::string_view message, colors::Rgb color) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < std::min(text_width(message), dp(220)))
        ImGui::NewLine();
    paragraph(message, color);
}

void draw_related_place(Workspace& workspace, const RelatedPlace& place) {
    ImGui::PushID(&place);
    ImGui::Indent(dp(16));
    if (place.where.file) {
        if (link_button("place", short_place(place.where)))
            edit_at(workspace, place.where);
        draw_message_after(place.message, colors::dim);
    } else {
        paragraph(place.message, colors::dim);
    }
    draw_excerpt(place.where, colors::dim, ImGui::GetContentRegionAvail().x - dp(8));
    ImGui::Unindent(dp(16));
    ImGui::PopID();
}

/// Returns whether the problem was clicked anywhere but on one of its links.
bool draw_problem(Workspace& workspace, const Diagnostic& problem) {
    const colors::Rgb color = severity_color(problem.severity);
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
    ImGui::SetCursorScreenPos(im(corner + glm::vec2(dp(8), dp(5))));
    ImGui::BeginGroup();
    label(to_string(problem.severity), color);
    if (const std::string place = short_place(problem.where); !place.empty()) {
        ImGui::SameLine();
        label(place, colors::accent);
    }
    if (!problem.code.name.empty()) {
        ImGui::SameLine();
        draw_code_link(workspace, problem.code);
    }
    draw_message_after(problem.message, colors::text);
    draw_excerpt(problem.where, color, ImGui::GetContentRegionAvail().x - dp(8));
    for (const RelatedPlace& place : problem.related)
        draw_related_place(workspace, place);
    ImGui::EndGroup();

    // Where widgets overlap, Dear ImGui gives a click to the first. So this button comes after the links.
    const float height = item_rect().max.y + dp(7) - corner.y;
    ImGui::SetCursorScreenPos(im(corner));
    const bool clicked = ImGui::InvisibleButton("problem", {width, height});
    if (ImGui::IsItemHovered()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        ImGui::GetWindowDrawList()->AddRectFilled(im(item_rect().min), im(item_rect().max),
                                                  draw_color(colors::text, 0.06F), dp(4));
    }
    return clicked;
}

void draw_problems_header(Workspace& workspace) {
    ImGui::SetCursorPosX(dp(16));
    ImGui::AlignTextToFramePadding();
    label("Problems");
    if (ImGui::GetWindowWidth() > dp(420)) {
        ImGui::SameLine(0, dp(12));
        label("Click one to open it in your editor", colors::dim);
    }
    align_right(text_width("Copy") + 2 * ImGui::GetStyle().FramePadding.x + ImGui::GetFrameHeight());
    if (flat_button("Copy"))
        ImGui::SetClipboardText(to_string(workspace.problems).c_str());
    ImGui::SameLine(0, 0);
    if (icon_button("hide", Icon::close, action_tooltip(actions::problems)))
        actions::problems.run(workspace);
}

} // namespace

colors::Rgb severity_color(Severity severity) {
    if (severity == Severity::note)
        return colors::dim;
    return severity == Severity::error ? colors::error : colors::warning;
}

void draw_excerpt(const Location& where, colors::Rgb color, float room) {
    const std::string text = excerpt(where);
    const std::vector<std::string_view> lines = split(text, "\n");
    if (lines.size() != 2)
        return;
    push_font(Font::code);
    ImGui::Dummy({room, ImGui::GetTextLineHeight()});
    const ScreenRect area = item_rect();
    // The font's characters are all one width, so the second line's marks give the place in the first.
    const float start = text_width(lines[1].substr(0, lines[1].find('^')));
    const float end = text_width(lines[1]);
    const float left = area.min.x - std::floor(std::max(std::min(end + dp(40) - room, start - dp(40)), 0.0F));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(im(area.min), {area.max.x, area.max.y + dp(2)}, true);
    list.AddText({left, area.min.y}, draw_color(colors::dim), lines[0].data(),
                 lines[0].data() + lines[0].size());
    list.AddRectFilled({left + start, area.min.y}, {left + end, area.max.y}, draw_color(color, 0.16F));
    list.AddRectFilled({left + start, area.max.y}, {left + end, area.max.y + dp(2)}, draw_color(color));
    list.PopClipRect();
    ImGui::PopFont();
}

void draw_place(Workspace& workspace, const Location& where) {
    label(short_place(where), colors::accent);
    if (ImGui::IsItemHovered())
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (ImGui::IsItemClicked())
        edit_at(workspace, where);
}

void draw_problems(Workspace& workspace, const ScreenRect& area) {
    begin_pane("problems", area, colors::panel, {8, 6}, true);
    ImGui::GetWindowDrawList()->AddRectFilled({area.max.x - dp(1), area.min.y}, im(area.max),
                                              draw_color(colors::line));
    draw_problems_header(workspace);
    const float header_height = ImGui::GetCursorPosY();
    ImGui::BeginChild("list");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(dp(8), dp(3)));
    for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
        for (const Diagnostic& problem : workspace.problems.all()) {
            if (problem.severity != severity)
                continue;
            ImGui::PushID(&problem);
            if (draw_problem(workspace, problem))
                edit_at(workspace, problem.where);
            ImGui::PopID();
        }
    }
    ImGui::PopStyleVar();
    workspace.problems_height = header_height + ImGui::GetCursorPosY() + dp(6);
    ImGui::EndChild();
    ImGui::End();
}

} // namespace glibview::ui
