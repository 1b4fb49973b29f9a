#include "app/panels/inspector.hpp"

#include "app/handlers.hpp"
#include "base/source.hpp"
#include "base/text.hpp"
#include "debug/inspect/probe_labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace glibview::app {
namespace {

std::optional<glsl::WatchSelector> selector_of(const std::optional<VariableId>& variable) {
    if (!variable)
        return std::nullopt;
    return glsl::WatchSelector{.name = variable->name, .line = variable->line, .file = variable->file};
}

std::span<const engine::ShaderVariable> known_variables(const Document& document) {
    const auto* variables = document.inspection.queries.variables.of_version(document.live);
    return variables != nullptr ? std::span(*variables) : std::span<const engine::ShaderVariable>();
}

Menu surface_menu(const Document& document) {
    const std::optional<int>& chosen = document.inspection.unit;
    Menu menu;
    menu.add("Window", !chosen, command::InspectUnit());
    std::optional<int> last;
    for (const debug::TextureEntry& texture : document.version->prepared.textures) {
        if (texture.is_target && std::exchange(last, texture.unit) != texture.unit)
            menu.add(fmt::format("Unit {}", texture.unit), chosen == texture.unit,
                     command::InspectUnit{texture.unit});
    }
    return last ? menu : Menu();
}

/// Lists the variables that differ from pixel to pixel first, by file, and then the uniforms and constants.
Menu watch_menu(const Document& document) {
    const std::optional<glsl::WatchSelector>& chosen = document.inspection.watch;
    Menu menu;
    menu.add("Its colours", !chosen && !document.inspection.shows_cost, command::SetWatch());
    menu.add("Its cost", document.inspection.shows_cost, command::PaintCost());
    for (const bool uniforms : {false, true}) {
        for (const engine::ShaderVariable& variable : known_variables(document)) {
            const VariableId id{variable.name, variable.file};
            if (variable.is_uniform == uniforms)
                menu.add(variable.name, selector_of(id) == chosen, command::SetWatch{id},
                         uniforms ? "The same everywhere" : to_utf8(variable.file.filename()));
        }
    }
    if (chosen)
        menu.shown = chosen->line ? fmt::format("{}:{}", chosen->name, *chosen->line) : chosen->name;
    return menu;
}

Menu arrow_menu(const Document& document) {
    const std::optional<glsl::WatchSelector>& chosen = document.inspection.arrows;
    Menu menu;
    menu.add("No arrows", !chosen, command::SetArrows());
    for (const engine::ShaderVariable& variable : known_variables(document)) {
        const VariableId id{variable.name, variable.file};
        if (variable.stage != scene::Stage::fragment && variable.shape == glm::ivec2(1, 3))
            menu.add(variable.name, selector_of(id) == chosen, command::SetArrows{id},
                     to_utf8(variable.file.filename()));
    }
    if (chosen)
        menu.shown = chosen->name;
    return chosen || menu.items.size() > 1 ? menu : Menu();
}

ExpressionModel expression_model(const Document& document) {
    const InspectorState& inspection = document.inspection;
    ExpressionModel model{inspection.expression, inspection.expression_failure};
    const Result<engine::RenderResult>* result = overlay_result(document);
    if (model.text.empty() || !inspection.watch || result == nullptr || *result ||
        inspection.queries.overlay.query().selector != inspection.watch)
        return model;
    model.failure = result->error();
    if (const Location& where = result->failure().where;
        where.line() > 0 && where.file->text() == inspection.watch->name) {
        const std::string& text = where.file->text();
        model.excerpt = {text.substr(0, where.offset), std::string(where.text()),
                         text.substr(std::min(where.end().offset, text.size()))};
    }
    return model;
}

void describe_painting(const Document& document, InspectorModel& model) {
    const InspectorState& inspection = document.inspection;
    const Result<engine::RenderResult>* result = overlay_result(document);
    if (result == nullptr || !*result || !(*result)->variable)
        return;
    const bool is_variable = inspection.watch && inspection.expression.empty();
    if (is_variable ? (*result)->variable->name != inspection.watch->name
                    : !inspection.watch && !inspection.shows_cost)
        return;
    const debug::ValueRange range = inspection.range.value_or((*result)->range);
    model.range = {{range.low, range.high}, inspection.range.has_value()};
    if (!is_variable) // The user can type an expression's component.
        return;
    const glsl::Type& type = (*result)->variable->type;
    for (int column = 0; is_matrix(type) && column < type.columns; ++column)
        model.columns.add(fmt::format("[{}]", column), inspection.column.value_or(0) == column,
                          command::SetWatchColumn{column});
    if (type.rows > 1) {
        model.components.add(type.rows == 2 ? "xy" : "xyz", !inspection.component,
                             command::SetWatchComponent());
        for (int part = 0; part < type.rows; ++part)
            model.components.add({"xyzw"[part]}, inspection.component == part,
                                 command::SetWatchComponent{part});
    }
}

void describe_probe(const Document& document, const debug::Probe& probe, InspectorModel& model,
                    PinnedModel& pinned) {
    constexpr scene::PerStage<const char*> titles{
        {"Vertex", "Tess control", "Tess evaluation", "Geometry", "Fragment"}};
    const InspectorState& inspection = document.inspection;
    const auto& query = inspection.queries.pinned;
    pinned.facts = pixel_facts(query.scene(), probe);
    for (const scene::Stage stage : probe.stages) {
        if (probe.stages.size() > 1 && !inspection.debugger.is_on)
            pinned.stages.add(titles[stage], stage == inspection.stage, command::SetStage{stage});
    }
    for (std::size_t index = 0; !inspection.debugger.is_on && index < probe.invocations.size(); ++index)
        pinned.invocations.add(debug::invocation_name(query.query().stage, probe.invocations[index]),
                               index == listed_invocation(inspection, probe), command::SetInvocation{index});
    if (probe.problem)
        model.warning = probe.problem->message;
    else if (!probe.listing && probe.invocations.empty())
        model.advice =
            model.shows_discarded == false
                ? "Nothing is drawn here. If a shader discarded this pixel, tick Discarded to see why."
                : "Nothing is drawn here: this is the background.";
}

} // namespace

std::optional<InspectorModel> inspector_model(const Document& document) {
    const InspectorState& inspection = document.inspection;
    if (!inspection.is_open)
        return std::nullopt;
    InspectorModel model{.surfaces = surface_menu(document),
                         .watches = watch_menu(document),
                         .expression = expression_model(document),
                         .highlights_nan = inspection.highlights_nan};
    describe_painting(document, model);
    if (document.version->prepared.has_discard)
        model.shows_discarded = inspection.shows_discarded;
    if (!inspection.watch)
        model.arrows = arrow_menu(document);
    if (!inspection.watch && inspection.arrows)
        model.is_model_space = inspection.arrow_space == debug::CoordinateSpace::model;

    const std::optional<glm::ivec2> pin = pinned_pixel(document);
    const auto& result = inspection.queries.pinned.latest();
    if (!pin || !result) {
        model.advice = "Click a pixel of the scene to see its shaders' values, line by line.";
        return model;
    }
    PinnedModel& pinned = model.pinned.emplace(PinnedModel{*pin});
    if (*result)
        describe_probe(document, (*result)->probe, model, pinned);
    else
        model.warning = result->error();
    return model;
}

void handle(Workspace& /*workspace*/, Document& document, const command::InspectUnit& inspect) {
    document.inspection.is_open = true;
    inspect_unit(document.inspection, inspect.unit);
}

void handle(Workspace& /*workspace*/, Document& document, const command::PinPixel& pin) {
    document.inspection.is_open = true;
    pin_pixel(document, pin.pixel);
}

void handle(Workspace& /*workspace*/, Document& document, const command::SetWatch& set) {
    set_watch(document.inspection, selector_of(set.variable));
}

void handle(Workspace& /*workspace*/, Document& document, const command::PaintExpression& paint) {
    InspectorState& inspection = document.inspection;
    inspection.is_open = true;
    set_watch(inspection, std::nullopt);
    inspection.expression = trimmed(paint.text);
    if (inspection.expression.empty())
        return;
    if (Result<glsl::WatchSelector> selector = glsl::parse_watch_selector(inspection.expression))
        inspection.watch = std::move(*selector);
    else
        inspection.expression_failure = selector.error();
}

void handle(Workspace& /*workspace*/, Document& document, const command::PaintCost& /*paint*/) {
    document.inspection.is_open = true;
    set_watch(document.inspection, std::nullopt);
    document.inspection.shows_cost = true;
}

void handle(Workspace& /*workspace*/, Document& document, const command::SetWatchColumn& set) {
    document.inspection.column = set.column;
}

void handle(Workspace& /*workspace*/, Document& document, const command::SetWatchComponent& set) {
    document.inspection.component = set.component;
}

void handle(Workspace& /*workspace*/, Document& document, const command::SetWatchRange& set) {
    if (!set.range)
        document.inspection.range.reset();
    else if (std::isfinite(set.range->x) && std::isfinite(set.range->y))
        document.inspection.range = {set.range->x, set.range->y};
}

void handle(Workspace& /*workspace*/, Document& document, const command::ShowDiscarded& show) {
    document.inspection.shows_discarded = show.is_on;
}

void handle(Workspace& /*workspace*/, Document& document, const command::SetStage& set) {
    if (set.stage != scene::Stage::compute)
        document.inspection.stage = set.stage;
}

void handle(Workspace& /*workspace*/, Document& document, const command::SetInvocation& set) {
    document.inspection.invocation = set.index;
}

void handle(Workspace& /*workspace*/, Document& document, const command::SetArrows& set) {
    document.inspection.arrows = selector_of(set.variable);
}

void handle(Workspace& /*workspace*/, Document& document, const command::SetArrowSpace& set) {
    document.inspection.arrow_space =
        set.is_model_space ? debug::CoordinateSpace::model : debug::CoordinateSpace::eye;
}

} // namespace glibview::app
