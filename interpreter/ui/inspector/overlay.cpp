#include "ui/inspector/parts.hpp"

#include "render/inspect/probe_words.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::ui {
namespace {

constexpr int hover_digits = 4;

ImU32 legend_ink(Rgb8 color) {
    return IM_COL32(color.r, color.g, color.b, 255);
}

/// Fits a render target into `room`, and keeps its aspect ratio.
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

void draw_debug_overlay(Document& document, const engine::Shot& shot, const Area& view,
                        const Placement& placement, glm::vec2 legend_corner) {
    Findings& queries = document.inspection.findings;
    const PaintRequest request = paint_request(document);
    if (request == PaintRequest()) {
        queries.painting = {};
        queries.painted = {nullptr, nullptr};
        return;
    }
    // After a reload, the chosen variable's line has to be found again first.
    if (queries.variables.of_version(document.live) != nullptr) {
        queries.painting.want(document.live, request, document.picture.count(), [&] {
            return engine::PaintFrame{.shot = shot, .paint = request, .keeps_values = true};
        });
    }
    const auto& painting = queries.painting.latest();
    if (request.surface)
        ImGui::GetWindowDrawList()->AddRectFilled(im(view.min), im(view.max), ink(colors::backdrop));
    if (!painting || queries.painting.question().surface != request.surface)
        return;
    if (!*painting) {
        draw_legend_card({painting->error()}, legend_corner, colors::warning);
        return;
    }
    if (queries.painted.second != painting)
        queries.painted = {std::make_shared<Image>(to_image((*painting)->picture)), painting};
    draw_image("painting", queries.painted.first, placement.area);
    draw_legend_card((*painting)->legend, legend_corner);
}

void draw_fact(std::string_view name, std::string_view value, colors::Rgb color = colors::text) {
    label(name, colors::dim);
    ImGui::SameLine(dp(78));
    label(value, color);
}

void draw_hover_tooltip(Document& document, const engine::Shot& shot, glm::ivec2 hovered_pixel,
                        const Area& view) {
    Findings& queries = document.inspection.findings;
    const ProbeRequest request{hovered_pixel, inspected_surface(document), false};
    // A new overlay has other values, and only its address shows that it is new.
    const std::size_t picture =
        document.picture.count() + std::hash<const void*>()(queries.painted.first.get());
    queries.pointed.want(document.live, request, picture, [&] { return engine::ProbePixel{shot, request}; });
    if (!queries.pointed.latest())
        return;
    const Result<engine::Probed>& probed = *queries.pointed.latest();
    const Result<Probe> probe = probed ? Result(probed->probe) : probed.failure();
    const glm::ivec2 pixel = queries.pointed.question().pixel;

    // The tooltip opens towards the middle of the picture, so that it never covers the sliders.
    const glm::vec2 pointer = vec(ImGui::GetIO().MousePos);
    const glm::vec2 pivot(glm::greaterThan(pointer, view.centre()));
    ImGui::SetNextWindowPos(im(pointer + dp(16) * (1.0F - 2.0F * pivot)), ImGuiCond_Always, im(pivot));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(dp(10), dp(7)));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(dp(8), dp(2)));
    ImGui::BeginTooltip();
    if (probed && queries.painted.first && !probed->painted_value.empty())
        label(probed->painted_value, colors::accent);
    draw_fact("Pixel", fmt::format("{}, {}", pixel.x, pixel.y));
    if (!probe) {
        label(probe.error(), colors::warning);
    } else if (probe->color) {
        draw_fact("Colour", color_text(*probe->color, hover_digits));
        ImGui::SameLine();
        ImGui::Dummy(im(glm::vec2(ImGui::GetTextLineHeight())));
        draw_swatch(*probe->color, item_area().min);
    }
    if (probe && probe->draw) {
        const Scene& scene = queries.pointed.scene();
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

/// The pin is light on dark, so that it shows on any picture, and hollow, so that the pixel shows.
void draw_pin(glm::vec2 centre) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const auto& [color, width] : {std::pair(colors::backdrop, dp(4)), std::pair(colors::text, dp(2))}) {
        list.AddCircle(im(centre), dp(7), ink(color), 0, width);
        for (const glm::vec2 way : {glm::vec2(1, 0), glm::vec2(-1, 0), glm::vec2(0, 1), glm::vec2(0, -1)})
            list.AddLine(im(centre - 0.5F + dp(8) * way), im(centre - 0.5F + dp(13) * way), ink(color),
                         width);
    }
}

void update_pin(Document& document, const engine::Shot& shot, const Placement& placement) {
    Inspection& inspection = document.inspection;
    if (!inspection.pin)
        return;
    const ProbeRequest request{
        moved_pin(*inspection.pin, inspection.pinned_size, placement.pixels), inspected_surface(document),
        true, inspection.sees_discarded && document.version->prepared.has_discard, inspection.stage};
    inspection.findings.pinned.want(document.live, request, document.picture.count(), [&] {
        return engine::ProbePixel{shot, request};
    });
    draw_pin(placement.centre_of(request.pixel));
}

} // namespace

void draw_inspection(Document& document, const Area& area, const Area& uncovered) {
    Inspection& inspection = document.inspection;
    const engine::Shot* shot = document.picture.shot();
    if (!inspection.is_open || shot == nullptr)
        return;
    follow_scene(document);
    const Surface surface = inspected_surface(document);
    const Placement placement =
        surface ? place_surface(uncovered, document.version->prepared.surface_size(shot->frame, surface))
                : Placement{area, shot->frame.size};
    const glm::ivec2 pixel = placement.pixel_at(vec(ImGui::GetIO().MousePos));
    const bool is_hovered =
        ImGui::IsItemHovered() && pixel == glm::clamp(pixel, glm::ivec2(0), placement.pixels - 1);
    if (is_hovered && was_clicked_in_place()) {
        inspection.pin = pixel;
        inspection.pinned_size = placement.pixels;
    }
    draw_debug_overlay(document, *shot, area, placement, glm::min(area.max, uncovered.max));
    if (const Status drawn = draw_arrows(document, *shot, placement);
        !drawn && paint_request(document) == PaintRequest())
        draw_legend_card({drawn.error()}, glm::min(area.max, uncovered.max), colors::warning);
    update_pin(document, *shot, placement);
    if (is_hovered && !ImGui::IsAnyMouseDown())
        draw_hover_tooltip(document, *shot, pixel, uncovered);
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
