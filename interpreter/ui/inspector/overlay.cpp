#include "ui/inspector/views.hpp"

#include "debug/inspect/probe_labels.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::ui {
namespace {

constexpr int hover_digits = 4;

ImU32 legend_ink(image::Rgb8 color) {
    return IM_COL32(color.r, color.g, color.b, 255);
}

/// Fits a render target into `room`, and keeps its aspect ratio.
PicturePlacement place_surface(const ScreenRect& room, glm::ivec2 pixels) {
    const glm::vec2 fit = room.size() / glm::vec2(pixels);
    const glm::vec2 half = glm::vec2(pixels) * std::min(fit.x, fit.y) / 2.0F;
    return {{room.centre() - half, room.centre() + half}, pixels};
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

void draw_debug_overlay(Document& document, const engine::FrameRequest& frame_request, const ScreenRect& view,
                        const PicturePlacement& placement, glm::vec2 legend_corner) {
    InspectorQueries& queries = document.inspection.queries;
    const debug::OverlayRequest request = overlay_request(document);
    if (request == debug::OverlayRequest()) {
        queries.overlay = {};
        queries.overlay_image = {nullptr, nullptr};
        return;
    }
    // After a reload, the chosen variable's line has to be found again first.
    if (queries.variables.of_version(document.live) != nullptr) {
        queries.overlay.request(document.live, request, document.picture.request_count(), [&] {
            return engine::RenderFrame{
                .frame_request = frame_request, .overlay = request, .keeps_values = true};
        });
    }
    const auto& overlay_result = queries.overlay.latest();
    if (request.surface)
        ImGui::GetWindowDrawList()->AddRectFilled(im(view.min), im(view.max), draw_color(colors::backdrop));
    if (!overlay_result || queries.overlay.query().surface != request.surface)
        return;
    if (!*overlay_result) {
        draw_legend_card({overlay_result->error()}, legend_corner, colors::warning);
        return;
    }
    if (queries.overlay_image.second != overlay_result)
        queries.overlay_image = {std::make_shared<image::Image>(image::to_image((*overlay_result)->picture)),
                                 overlay_result};
    draw_image("painting", queries.overlay_image.first, placement.area);
    draw_legend_card((*overlay_result)->legend, legend_corner);
}

void draw_fact(std::string_view name, std::string_view value, colors::Rgb color = colors::text) {
    label(name, colors::dim);
    ImGui::SameLine(dp(78));
    label(value, color);
}

void draw_hover_tooltip(Document& document, const engine::FrameRequest& frame_request,
                        glm::ivec2 hovered_pixel, const ScreenRect& view) {
    InspectorQueries& queries = document.inspection.queries;
    const debug::ProbeRequest request{hovered_pixel, inspected_surface(document), false};
    // A new overlay has other values, and only its address shows that it is new.
    const std::size_t picture =
        document.picture.request_count() + std::hash<const void*>()(queries.overlay_image.first.get());
    queries.hovered.request(document.live, request, picture, [&] {
        return engine::ProbePixel{frame_request, request};
    });
    if (!queries.hovered.latest())
        return;
    const Result<engine::ProbeResult>& probe_result = *queries.hovered.latest();
    const Result<debug::Probe> probe = probe_result ? Result(probe_result->probe) : probe_result.failure();
    const glm::ivec2 pixel = queries.hovered.query().pixel;

    // The tooltip opens towards the middle of the picture, so that it never covers the sliders.
    const glm::vec2 pointer = vec(ImGui::GetIO().MousePos);
    const glm::vec2 pivot(glm::greaterThan(pointer, view.centre()));
    ImGui::SetNextWindowPos(im(pointer + dp(16) * (1.0F - 2.0F * pivot)), ImGuiCond_Always, im(pivot));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(dp(10), dp(7)));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(dp(8), dp(2)));
    ImGui::BeginTooltip();
    if (probe_result && queries.overlay_image.first && !probe_result->overlay_value.empty())
        label(probe_result->overlay_value, colors::accent);
    draw_fact("Pixel", fmt::format("{}, {}", pixel.x, pixel.y));
    if (!probe) {
        label(probe.error(), colors::warning);
    } else if (probe->color) {
        draw_fact("Colour", debug::color_text(*probe->color, hover_digits));
        ImGui::SameLine();
        ImGui::Dummy(im(glm::vec2(ImGui::GetTextLineHeight())));
        draw_swatch(*probe->color, item_rect().min);
    }
    if (probe && probe->draw) {
        const scene::Scene& scene = queries.hovered.scene();
        const scene::Draw& draw = scene.draws[*probe->draw];
        draw_fact("Depth", fmt::format("{:.6g}", probe->depth));
        draw_fact("Program", shortened(debug::program_name(scene, *probe->draw), dp(300)));
        if (draw.where.line() > 0)
            draw_fact("Drawn by",
                      shortened(fmt::format("{}  {}", short_place(draw.where), debug::command_text(draw)),
                                dp(300)));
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
        list.AddCircle(im(centre), dp(7), draw_color(color), 0, width);
        for (const glm::vec2 way : {glm::vec2(1, 0), glm::vec2(-1, 0), glm::vec2(0, 1), glm::vec2(0, -1)})
            list.AddLine(im(centre - 0.5F + dp(8) * way), im(centre - 0.5F + dp(13) * way), draw_color(color),
                         width);
    }
}

void update_pin(Document& document, const engine::FrameRequest& frame_request,
                const PicturePlacement& placement) {
    InspectorState& inspection = document.inspection;
    if (!inspection.pin)
        return;
    const debug::ProbeRequest request{
        remap_pin(*inspection.pin, inspection.pinned_size, placement.pixels), inspected_surface(document),
        true, inspection.shows_discarded && document.version->prepared.has_discard, inspection.stage};
    inspection.queries.pinned.request(document.live, request, document.picture.request_count(), [&] {
        return engine::ProbePixel{frame_request, request};
    });
    draw_pin(placement.centre_of(request.pixel));
}

} // namespace

void draw_inspection(Document& document, const ScreenRect& area, const ScreenRect& uncovered) {
    InspectorState& inspection = document.inspection;
    const engine::FrameRequest* frame_request = document.picture.last_request();
    if (!inspection.is_open || frame_request == nullptr)
        return;
    sync_inspector(document);
    const debug::Surface surface = inspected_surface(document);
    const PicturePlacement placement =
        surface
            ? place_surface(uncovered, document.version->prepared.surface_size(frame_request->frame, surface))
            : PicturePlacement{area, frame_request->frame.size};
    const glm::ivec2 pixel = placement.pixel_at(vec(ImGui::GetIO().MousePos));
    const bool is_hovered =
        ImGui::IsItemHovered() && pixel == glm::clamp(pixel, glm::ivec2(0), placement.pixels - 1);
    if (is_hovered && was_clicked_in_place()) {
        inspection.pin = pixel;
        inspection.pinned_size = placement.pixels;
    }
    draw_debug_overlay(document, *frame_request, area, placement, glm::min(area.max, uncovered.max));
    if (const Status drawn = draw_arrows(document, *frame_request, placement);
        !drawn && overlay_request(document) == debug::OverlayRequest())
        draw_legend_card({drawn.error()}, glm::min(area.max, uncovered.max), colors::warning);
    update_pin(document, *frame_request, placement);
    if (is_hovered && !ImGui::IsAnyMouseDown())
        draw_hover_tooltip(document, *frame_request, pixel, uncovered);
}

void draw_swatch(glm::vec3 color, glm::vec2 corner) {
    const auto clamped = [](float level) {
        return level > 0 ? std::min(level, 1.0F) : 0;
    }; // NaN is drawn as 0.
    const ScreenRect area{corner + dp(1), corner + ImGui::GetTextLineHeight() - dp(1)};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(
        im(area.min), im(area.max),
        ImGui::ColorConvertFloat4ToU32({clamped(color.r), clamped(color.g), clamped(color.b), 1}), dp(3));
    list.AddRect(im(area.min), im(area.max), draw_color(colors::text, 0.25F), dp(3));
}

} // namespace glibview::ui
