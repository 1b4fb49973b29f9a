#include "ui/inspector/parts.hpp"

#include "render/inspect/probe_words.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::ui {
namespace {

constexpr int pointed_digits = 4;

ImU32 legend_ink(Rgb8 color) {
    return IM_COL32(color.r, color.g, color.b, 255);
}

/// A render target has a shape of its own.
Placement place_surface(const Area& room, glm::ivec2 pixels) {
    const glm::vec2 fit = room.size() / glm::vec2(pixels);
    const glm::vec2 half = glm::vec2(pixels) * std::min(fit.x, fit.y) / 2.0F;
    return {{room.centre() - half, room.centre() + half}, pixels};
}

void draw_legend_ramp(std::span<const Rgb8> colors) {
    const float height = ImGui::GetTextLineHeight();
    ImGui::Dummy({colors.size() > 1 ? dp(130) : height, height});
    const Area area{item_area().min + glm::vec2(0, dp(2)), item_area().max - glm::vec2(0, dp(2))};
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

void draw_legend_card(const Legend& legend, glm::vec2 corner, colors::Rgb color = colors::text) {
    if (legend.title.empty())
        return;
    begin_card("legend", corner - dp(10), {1, 1}, color == colors::text ? colors::line : color);
    paragraph(legend.title, color, dp(380));
    for (const LegendRow& row : legend.rows) {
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

/// Null unless something is painted.
const Painting* draw_painting(Document& document, const Area& view, const Placement& placement,
                              glm::vec2 legend_corner) {
    Findings& findings = findings_of(document);
    const PaintRequest request = paint_request(document);
    if (request == PaintRequest()) {
        findings.painting = {};
        return nullptr;
    }
    const auto& painting = findings.painting.get(request, document.pictures_drawn, [&]() -> Result<Painting> {
        auto made = paint(*findings.inspector, document.frame, *document.canvas, request);
        const Status shown =
            made ? show_picture(*findings.inspector, made->picture, *findings.painted) : made.failure();
        if (!shown)
            return shown.failure();
        return made;
    });
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (request.surface)
        list.AddRectFilled(im(view.min), im(view.max), ink(colors::backdrop));
    if (!painting) {
        draw_legend_card({painting.error()}, legend_corner, colors::warning);
        return nullptr;
    }

    list.AddImage(ImTextureID{canvas_texture(*findings.painted)}, im(placement.area.min),
                  im(placement.area.max), {0, 1}, {1, 0});
    draw_legend_card(painting->legend, legend_corner);
    return &*painting;
}

void draw_fact(std::string_view name, std::string_view value, colors::Rgb color = colors::text) {
    label(name, colors::dim);
    ImGui::SameLine(dp(78));
    label(value, color);
}

void draw_pointed(Document& document, glm::ivec2 pixel, const Painting* painting) {
    Findings& findings = findings_of(document);
    const ProbeRequest request{pixel, inspected_surface(document), false};
    const auto& probe = findings.pointed.get(request, document.pictures_drawn, [&] {
        return probe_pixel(*findings.inspector, document.frame, request);
    });
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(dp(10), dp(7)));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(dp(8), dp(2)));
    ImGui::BeginTooltip();
    if (const std::string value =
            painting && painting->map ? value_at(*painting->map, pixel, pointed_digits) : "";
        !value.empty())
        label(value, colors::accent);
    draw_fact("Pixel", fmt::format("{}, {}", pixel.x, pixel.y));
    if (!probe) {
        label(probe.error(), colors::warning);
    } else if (probe->color) {
        draw_fact("Colour", color_text(*probe->color, pointed_digits));
        ImGui::SameLine();
        ImGui::Dummy(im(glm::vec2(ImGui::GetTextLineHeight())));
        draw_swatch(*probe->color, item_area().min);
    }
    if (probe && probe->draw) {
        const Scene& scene = document.loaded->scene;
        const Draw& draw = scene.draws[*probe->draw];
        draw_fact("Depth", fmt::format("{:.6g}", probe->depth));
        draw_fact("Program", shortened(program_name(scene, *probe->draw), dp(300)));
        if (draw.where.line() > 0)
            draw_fact("Drawn by",
                      shortened(fmt::format("{}  {}", short_place(draw.where), command_text(draw)), dp(300)));
    } else if (probe) {
        label("Background", colors::dim);
    }
    ImGui::EndTooltip();
    ImGui::PopStyleVar(2);
}

/// Light on dark, so that it shows on any picture; and open, so that the pixel does.
void draw_pin(glm::vec2 centre) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const auto& [color, width] : {std::pair(colors::backdrop, dp(4)), std::pair(colors::text, dp(2))}) {
        list.AddCircle(im(centre), dp(7), ink(color), 0, width);
        for (const glm::vec2 way : {glm::vec2(1, 0), glm::vec2(-1, 0), glm::vec2(0, 1), glm::vec2(0, -1)})
            list.AddLine(im(centre - 0.5F + dp(8) * way), im(centre - 0.5F + dp(13) * way), ink(color),
                         width);
    }
}

void follow_pin(Document& document, const Placement& placement) {
    Inspection& inspection = document.inspection;
    if (!inspection.pin)
        return;
    const ProbeRequest request{moved_pin(*inspection.pin, inspection.pinned_size, placement.pixels),
                               inspected_surface(document), true,
                               inspection.sees_discarded && inspection.findings.has_discard};
    inspection.findings.pinned.get(request, document.pictures_drawn, [&] {
        return probe_pixel(*inspection.findings.inspector, document.frame, request);
    });
    draw_pin(placement.centre_of(request.pixel));
}

} // namespace

void draw_inspection(Document& document, const Area& area, const Area& uncovered) {
    Inspection& inspection = document.inspection;
    const Findings& findings = findings_of(document);
    if (!inspection.is_open)
        return;
    const Surface surface = inspected_surface(document);
    const Placement placement =
        surface ? place_surface(area, surface_size(*findings.inspector, document.frame, surface))
                : Placement{area, document.frame.size};
    const glm::ivec2 pixel = placement.pixel_at(vec(ImGui::GetIO().MousePos));
    const bool is_pointed_at =
        ImGui::IsItemHovered() && pixel == glm::clamp(pixel, glm::ivec2(0), placement.pixels - 1);
    if (is_pointed_at && was_clicked_in_place()) {
        inspection.pin = pixel;
        inspection.pinned_size = placement.pixels;
    }
    const Painting* painting = draw_painting(document, area, placement, glm::min(area.max, uncovered.max));
    follow_pin(document, placement);
    if (is_pointed_at && !ImGui::IsAnyMouseDown())
        draw_pointed(document, pixel, painting);
}

void draw_swatch(glm::vec3 color, glm::vec2 corner) {
    const auto clamped = [](float level) {
        return level > 0 ? std::min(level, 1.0F) : 0;
    }; // NaN is drawn as 0.
    const Area area{corner + dp(1), corner + ImGui::GetTextLineHeight() - dp(1)};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(
        im(area.min), im(area.max),
        ImGui::ColorConvertFloat4ToU32({clamped(color.r), clamped(color.g), clamped(color.b), 1}), dp(3));
    list.AddRect(im(area.min), im(area.max), ink(colors::text, 0.25F), dp(3));
}

} // namespace glibview::ui
