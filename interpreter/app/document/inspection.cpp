#include "app/document/inspection.hpp"

#include "app/document/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace glibview::app {
namespace {

/// An edit may move the chosen variable's lines, or change its type.
void sync_watch(InspectorState& inspection, glsl::WatchSelector& choice,
                const engine::ShaderVariable& variable) {
    if (variable.shape.x == 1 || inspection.column >= variable.shape.x)
        inspection.column.reset();
    if (variable.shape.x > 1 && !inspection.column) // A matrix is painted one column at a time.
        inspection.column = 0;
    if (variable.shape.y == 1 || inspection.component >= variable.shape.y)
        inspection.component.reset();
    std::set<int> lines(variable.lines.begin(), variable.lines.end());
    if (choice.line)
        choice.line = remap_line(*choice.line, inspection.watch_lines, lines);
    inspection.watch_lines = std::move(lines);
}

void sync_inspector(Document& document) {
    InspectorState& inspection = document.inspection;
    const debug::Surface surface = inspected_surface(document);
    // A file is often empty for a moment as it is saved.
    if (inspection.unit && !surface && !document.scene().draws.empty())
        inspect_unit(inspection, std::nullopt);
    auto& query = inspection.queries.variables;
    query.request(document.live, surface, 0, [&] {
        return engine::ListVariables{document.version->prepared.id, surface};
    });
    const auto* variables = query.of_version(document.live);
    if (variables == nullptr || !inspection.watch)
        return;
    glsl::WatchSelector& choice = *inspection.watch;
    for (const engine::ShaderVariable& variable : *variables) {
        if (variable.name == choice.name && variable.file == choice.file)
            sync_watch(inspection, choice, variable);
    }
}

void query_overlay(Document& document, const engine::FrameRequest& frame_request) {
    InspectorQueries& queries = document.inspection.queries;
    const debug::OverlayRequest request = overlay_request(document);
    if (request == debug::OverlayRequest()) {
        queries.overlay = {};
    } else if (queries.variables.of_version(document.live) != nullptr) {
        // After a reload, the chosen variable's line has to be found again first.
        queries.overlay.request(document.live, request, document.picture.request_count(), [&] {
            return engine::RenderFrame{
                .frame_request = frame_request, .overlay = request, .keeps_values = true};
        });
    }
    const auto& result = queries.overlay.latest();
    if (queries.overlay_image.second != result)
        queries.overlay_image = {
            result && *result ? std::make_shared<image::Image>(image::to_image((*result)->picture)) : nullptr,
            result};
}

void query_arrows(Document& document, const engine::FrameRequest& frame_request, const Room& room) {
    constexpr float spacing_units = 26;
    InspectorState& inspection = document.inspection;
    if (!inspection.arrows) {
        inspection.queries.arrows = {};
        return;
    }
    // A picture that is too large for its room is shrunk, and a small render target is enlarged.
    const debug::Surface surface = inspected_surface(document);
    const glm::vec2 excess = glm::vec2(shown_size(document)) / glm::vec2(room.size_pixels);
    const float spacing_pixels =
        spacing_units * room.density * std::max({excess.x, excess.y, surface ? 0.F : 1.F});
    inspection.queries.arrows.request(document.live, {surface, *inspection.arrows, inspection.arrow_space},
                                      document.picture.request_count(), [&] {
                                          return engine::MapArrows{frame_request, surface, *inspection.arrows,
                                                                   inspection.arrow_space, spacing_pixels};
                                      });
}

void query_pin(Document& document, const engine::FrameRequest& frame_request, glm::ivec2 pixel) {
    InspectorState& inspection = document.inspection;
    auto& query = inspection.queries.pinned;
    // The pin may have moved to a shape whose Program lacks the chosen stage.
    if (const engine::ProbeResult* result = query.of_version(document.live);
        result != nullptr && result->probe.draw && query.query().stage == inspection.stage &&
        std::ranges::count(result->probe.stages, inspection.stage) == 0)
        inspection.stage = scene::Stage::fragment;
    const debug::ProbeRequest request = pin_request(document, pixel, inspection.stage);
    query.request(document.live, request, document.picture.request_count(), [&] {
        return engine::ProbePixel{frame_request, request};
    });
}

void query_hover(Document& document, const engine::FrameRequest& frame_request, glm::ivec2 pixel) {
    InspectorQueries& queries = document.inspection.queries;
    const debug::ProbeRequest request{pixel, inspected_surface(document), false};
    // A new overlay has other values, and only its address shows that it is new.
    const std::size_t picture =
        document.picture.request_count() + std::hash<const void*>()(queries.overlay_image.first.get());
    queries.hovered.request(document.live, request, picture, [&] {
        return engine::ProbePixel{frame_request, request};
    });
}

} // namespace

void query_inspector(Document& document, const Room& room) {
    const engine::FrameRequest* frame_request = document.picture.last_request();
    if (!document.inspection.is_open || frame_request == nullptr)
        return;
    sync_inspector(document);
    query_overlay(document, *frame_request);
    query_arrows(document, *frame_request, room);
    if (const auto pixel = pinned_pixel(document))
        query_pin(document, *frame_request, *pixel);
    if (const auto pixel = hovered_pixel(document))
        query_hover(document, *frame_request, *pixel);
}

glm::ivec2 shown_size(const Document& document) {
    return document.version->prepared.surface_size(
        {document.viewport.size}, document.inspection.is_open ? inspected_surface(document) : std::nullopt);
}

std::optional<glm::ivec2> hovered_pixel(const Document& document) {
    if (!document.pointer.position || document.pointer.button)
        return std::nullopt;
    const glm::vec2 pixel = glm::floor(*document.pointer.position);
    const bool is_inside = pixel == glm::clamp(pixel, glm::vec2(0), glm::vec2(shown_size(document) - 1));
    return is_inside ? std::optional<glm::ivec2>(pixel) : std::nullopt;
}

std::optional<glm::ivec2> pinned_pixel(const Document& document) {
    const InspectorState& inspection = document.inspection;
    if (!inspection.is_open || !inspection.pin)
        return std::nullopt;
    return remap_pin(*inspection.pin, inspection.pinned_size, shown_size(document));
}

void pin_pixel(Document& document, glm::ivec2 pixel) {
    InspectorState& inspection = document.inspection;
    inspection.pinned_size = shown_size(document);
    inspection.pin = glm::clamp(pixel, glm::ivec2(0), inspection.pinned_size - 1);
}

debug::ProbeRequest pin_request(const Document& document, glm::ivec2 pixel, scene::Stage stage) {
    return {pixel, inspected_surface(document), true,
            document.inspection.shows_discarded && document.version->prepared.has_discard, stage};
}

std::string geometry_of(const Document& document, const VariableId& variable) {
    const auto* variables = document.inspection.queries.variables.of_version(document.live);
    if (variables == nullptr)
        return "";
    const auto found = std::ranges::find_if(*variables, [&](const engine::ShaderVariable& known) {
        return known.name == variable.name && known.file == variable.file;
    });
    const int line = variable.line.value_or(0);
    return found != variables->end() && found->geometry.contains(line) ? found->geometry.at(line) : "";
}

std::size_t listed_invocation(const InspectorState& inspection, const debug::Probe& probe) {
    return std::min(inspection.invocation, probe.invocations.size() - 1);
}

const Result<engine::RenderResult>* overlay_result(const Document& document) {
    const auto& query = document.inspection.queries.overlay;
    const debug::OverlayRequest request = overlay_request(document);
    const bool is_wanted = document.inspection.is_open && request != debug::OverlayRequest();
    return is_wanted && query.query().surface == request.surface ? query.latest().get() : nullptr;
}

std::shared_ptr<const image::Image> overlay_image(const Document& document) {
    return overlay_result(document) != nullptr ? document.inspection.queries.overlay_image.first : nullptr;
}

debug::Surface inspected_surface(const Document& document) {
    if (!document.inspection.unit)
        return std::nullopt;
    const auto surface = debug::surface_on_unit(document.scene(), *document.inspection.unit);
    return surface ? *surface : std::nullopt;
}

void inspect_unit(InspectorState& inspection, std::optional<int> unit) {
    if (std::exchange(inspection.unit, unit) == unit)
        return;
    inspection.pin.reset();
    inspection.arrows.reset();
    set_watch(inspection, std::nullopt);
}

void set_watch(InspectorState& inspection, std::optional<glsl::WatchSelector> choice) {
    inspection.watch = std::move(choice);
    inspection.expression.clear();
    inspection.expression_failure.clear();
    inspection.shows_cost = false;
    inspection.watch_lines.clear();
    inspection.column.reset();
    inspection.component.reset();
    inspection.range.reset();
}

debug::OverlayRequest overlay_request(const Document& document) {
    const InspectorState& inspection = document.inspection;
    debug::OverlayRequest request{inspected_surface(document), inspection.watch, inspection.range,
                                  inspection.highlights_nan, inspection.shows_cost};
    for (const std::optional<int>& index : {inspection.column, inspection.component}) {
        if (request.selector && index)
            request.selector->name += fmt::format("[{}]", *index);
    }
    return request;
}

glm::ivec2 remap_pin(glm::ivec2 pin, glm::ivec2 from, glm::ivec2 to) {
    // The scene is framed by the picture's centred square.
    const double scale = static_cast<double>(std::min(to.x, to.y)) / std::min(from.x, from.y);
    const glm::dvec2 point = (glm::dvec2(pin) + 0.5 - glm::dvec2(from) / 2.) * scale + glm::dvec2(to) / 2.;
    return glm::clamp(glm::ivec2(glm::floor(point)), glm::ivec2(0), to - 1);
}

int remap_line(int line, const std::set<int>& before, const std::set<int>& after) {
    if (before.size() == after.size() && before.contains(line))
        return *std::next(after.begin(), std::distance(before.begin(), before.find(line)));
    return std::ranges::min(after, {}, [&](int other) { return std::abs(other - line); });
}

} // namespace glibview::app
