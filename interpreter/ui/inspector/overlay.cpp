#include "ui/inspector/views.hpp"
#include "ui/panels/parts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::ui {
namespace {

ImU32 legend_ink(image::Rgb8 color) {
    return IM_COL32(color.r, color.g, color.b, 255);
}

void draw_legend_ramp(std::span<const image::Rgb8> colors) {
    const float height = ImGui::GetTextLineHeight();
    ImGui::Dummy({colors.size() > 1 ? dp(130) : height, height});
    const ScreenRect area{item_rect().min + glm::vec2(0, dp(2)), item_rect().max - glm::vec2(0, dp(2))};
    const std::size_t steps = std::max<std::size_t>(colors.size() - 1, 1);
    const auto edge = [&](std::size_t step) {
        return std::round(area.min.x + area.size().x * static_cast<float>(step) / static_cast<float>(steps));
    };
    for (std::size_t i = 0; i < steps; ++i) {
        const ImU32 left = legend_ink(colors[i]);
        const ImU32 right = legend_ink(colors[std::min(i + 1, colors.size() - 1)]);
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor({edge(i), area.min.y}, {edge(i + 1), area.max.y},
                                                            left, right, right, left);
    }
    ImGui::SameLine();
}

void draw_legend_card(const image::Legend& legend, glm::vec2 corner, colors::Rgb color = colors::text) {
    if (legend.title.empty())
        return;
    begin_card("legend", corner - dp(10), {1, 1}, color == colors::text ? colors::line : color);
    paragraph(legend.title, color, dp(380));
    for (const image::LegendRow& row : legend.rows) {
        if (!row.before.empty()) {
            label(row.before, colors::dim);
            ImGui::SameLine();
        }
        if (!row.colors.empty())
            draw_legend_ramp(row.colors);
        label(row.after, colors::dim);
    }
    ImGui::End();
}

void draw_fact(std::string_view name, std::string_view value, colors::Rgb color = colors::text) {
    label(name, colors::dim);
    ImGui::SameLine(dp(78));
    label(value, color);
}

void draw_hovered_facts(const app::PixelFacts& facts) {
    if (facts.swatch) {
        draw_fact("Colour", facts.color);
        ImGui::SameLine();
        ImGui::Dummy(im(glm::vec2(ImGui::GetTextLineHeight())));
        draw_swatch(*facts.swatch, item_rect().min);
    }
    if (facts.is_background)
        return label("Background", colors::dim);
    draw_fact("Depth", facts.depth);
    draw_fact("Program", shortened(facts.program, dp(300)));
    if (facts.where.line > 0)
        draw_fact("Drawn by",
                  shortened(fmt::format("{}  {}", facts.where.label, facts.command_text), dp(300)));
}

void draw_hover_tooltip(const app::HoverModel& hover, const ScreenRect& view) {
    // The tooltip opens towards the middle of the picture, so that it never covers the sliders.
    const glm::vec2 pointer = vec(ImGui::GetIO().MousePos);
    const glm::vec2 pivot(glm::greaterThan(pointer, view.centre()));
    ImGui::SetNextWindowPos(im(pointer + dp(16) * (1.0F - 2.0F * pivot)), ImGuiCond_Always, im(pivot));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(dp(10), dp(7)));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(dp(8), dp(2)));
    ImGui::BeginTooltip();
    if (!hover.painted_value.empty())
        label(hover.painted_value, colors::accent);
    draw_fact("Pixel", fmt::format("{}, {}", hover.pixel.x, hover.pixel.y));
    if (hover.facts)
        draw_hovered_facts(*hover.facts);
    else
        label(hover.failure, colors::warning);
    ImGui::EndTooltip();
    ImGui::PopStyleVar(2);
}

/// The pin is light on dark, so that it shows on any picture, and hollow, so that the pixel shows.
void draw_pin(glm::vec2 centre) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const auto& [color, width] : {std::pair(colors::backdrop, dp(4)), std::pair(colors::text, dp(2))}) {
        list.AddCircle(im(centre), dp(7), draw_color(color), 0, width);
        for (const glm::vec2 way : {glm::vec2(1, 0), glm::vec2(-1, 0), glm::vec2(0, 1), glm::vec2(0, -1)})
            list.AddLine(im(centre - 0.5F + dp(8) * way), im(centre - 0.5F + dp(13) * way), draw_color(color),
                         width);
    }
}

/// An arrow is light on dark, so that it shows on any picture.
void draw_arrow(glm::vec2 from, glm::vec2 to) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float length = glm::distance(from, to);
    const glm::vec2 back = length > 0 ? (from - to) * (std::min(dp(5), length / 2) / length) : glm::vec2(0);
    const glm::vec2 side(back.y / 2, -back.x / 2);
    for (const auto& [color, width] :
         {std::pair(colors::backdrop, dp(1) * 2.5F), std::pair(colors::knob, dp(1))}) {
        list.AddCircleFilled(im(from + 0.5F), dp(1) + width / 2, draw_color(color), 6);
        for (const glm::vec2 end : {from, to + back + side, to + back - side})
            list.AddLine(im(to), im(end), draw_color(color), width);
    }
}

} // namespace

void draw_overlay(const app::OverlayModel& overlay, const PicturePlacement& placement,
                  const ScreenRect& visible) {
    if (overlay.failure.empty())
        draw_legend_card(overlay.legend, visible.max);
    else
        draw_legend_card({overlay.failure}, visible.max, colors::warning);
    if (overlay.marks) {
        draw_image("marks", overlay.marks->image, placement.area);
        begin_card("marks", {visible.centre().x, visible.min.y + dp(10)}, {0.5F, 0}, colors::line);
        label(overlay.marks->caption);
        ImGui::End();
    }
    for (const app::Arrow& arrow : overlay.arrows)
        draw_arrow(placement.point_at(arrow.from), placement.point_at(arrow.to));
    if (overlay.pin)
        draw_pin(placement.point_at(glm::vec2(*overlay.pin) + 0.5F));
    if (overlay.hover && ImGui::IsMousePosValid())
        draw_hover_tooltip(*overlay.hover, visible);
}

} // namespace glibview::ui
