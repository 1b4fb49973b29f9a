#include "ui/inspector/inspection.hpp"

#include "ui/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace glibview::ui {
namespace {

/// An edit may move the chosen variable's lines, or change its type.
void sync_watch(InspectorState& inspection, glsl::WatchSelector& choice,
                const engine::ShaderVariable& variable) {
    if (variable.shape.x == 1 || inspection.column >= variable.shape.x)
        inspection.column.reset();
    if (variable.shape.y == 1 || inspection.component >= variable.shape.y)
        inspection.component.reset();
    std::set<int> lines(variable.lines.begin(), variable.lines.end());
    if (choice.line)
        choice.line = remap_line(*choice.line, inspection.watch_lines, lines);
    inspection.watch_lines = std::move(lines);
}

} // namespace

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
    inspection.watch_lines.clear();
    inspection.column.reset();
    inspection.component.reset();
    inspection.range.reset();
}

debug::OverlayRequest overlay_request(const Document& document) {
    const InspectorState& inspection = document.inspection;
    debug::OverlayRequest request{inspected_surface(document), inspection.watch, inspection.range,
                                  inspection.highlights_nan};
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

} // namespace glibview::ui
