#include "app/panels/overlay.hpp"

#include "app/document/document.hpp"
#include "debug/inspect/probe_labels.hpp"

#include <fmt/format.h>

namespace glibview::app {
namespace {

std::optional<HoverModel> hover_model(const Document& document) {
    const auto& query = document.inspection.queries.hovered;
    if (!hovered_pixel(document) || !query.latest())
        return std::nullopt;
    const Result<engine::ProbeResult>& result = *query.latest();
    if (!result)
        return HoverModel{.pixel = query.query().pixel, .failure = result.error()};
    return HoverModel{query.query().pixel, overlay_image(document) ? result->overlay_value : "",
                      pixel_facts(query.scene(), result->probe)};
}

} // namespace

PixelFacts pixel_facts(const scene::Scene& scene, const debug::Probe& probe) {
    constexpr int digits = 4;
    PixelFacts facts{.is_background = !probe.draw};
    if (probe.color) {
        facts.swatch = swatch_color(*probe.color);
        facts.color = debug::color_text(*probe.color, digits);
    }
    if (probe.draw) {
        const scene::Draw& draw = scene.draws[*probe.draw];
        facts.depth = fmt::format("{:.6g}", probe.depth);
        facts.program = debug::program_name(scene, *probe.draw);
        facts.command_text = debug::command_text(draw);
        facts.where = place_of(draw.where);
    }
    return facts;
}

OverlayModel overlay_model(Document& document) {
    const InspectorState& inspection = document.inspection;
    if (!inspection.is_open)
        return {};
    OverlayModel model{
        .pin = pinned_pixel(document), .hover = hover_model(document), .marks = marks_model(document)};
    if (const auto& arrows = inspection.queries.arrows.latest(); arrows && inspection.arrows) {
        if (*arrows) {
            for (const debug::VectorArrow& arrow : **arrows)
                model.arrows.push_back({arrow.from, arrow.to});
        } else if (overlay_request(document) == debug::OverlayRequest()) {
            model.failure = arrows->error();
        }
    }
    if (const Result<engine::RenderResult>* result = overlay_result(document); result != nullptr && *result)
        model.legend = (*result)->legend;
    else if (result != nullptr && inspection.expression.empty()) // The expression's box has its failure.
        model.failure = result->error();
    return model;
}

} // namespace glibview::app
