#include "debug/inspect/debug_values.hpp"
#include "debug/inspect/vertex_values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::debug {
namespace {

Failure missing_variable(Inspector& inspector, const Surface& surface, const glsl::WatchSelector& selector) {
    const scene::Scene& scene = inspector.gpu->loaded->scene;
    std::set<const glsl::InstrumentationPlan*> seen;
    std::vector<const glsl::InstrumentationPlan*> plans;
    for (std::size_t draw = 0; draw < scene.draws.size(); ++draw) {
        for (const scene::Stage stage : stages_last_first) {
            const glsl::InstrumentationPlan& plan = plan_for(inspector, draw, stage);
            const Surface own = surface_of(scene, draw);
            if (is_drawn_on(scene, draw, surface)) {
                if (seen.insert(&plan).second)
                    plans.push_back(&plan);
            } else if (glsl::resolve_watch(plan, selector)) {
                return {fmt::format("'{}' belongs to a shader that draws into {}", selector.name,
                                    own ? fmt::format("unit {}", scene.textures[*own].unit) : "the window")};
            }
        }
    }
    return {glsl::explain_missing_watch(plans, selector)};
}

/// The variable that a selector names in each draw. All are from one stage: the last in which any draw has
/// that variable.
using WatchesByDraw = std::map<std::size_t, glsl::ResolvedWatch>;

Result<WatchesByDraw> resolve_watches(Inspector& inspector, const Surface& surface,
                                      const glsl::WatchSelector& selector,
                                      std::span<const scene::Stage> stages) {
    WatchesByDraw watches;
    std::map<const glsl::InstrumentationPlan*, std::optional<glsl::ResolvedWatch>> known;
    for (const scene::Stage stage : stages) {
        for (const std::size_t draw : draws_on(*inspector.gpu, surface)) {
            const auto [entry, is_new] = known.try_emplace(&plan_for(inspector, draw, stage));
            if (is_new)
                entry->second = glsl::resolve_watch(*entry->first, selector);
            if (const std::optional<glsl::ResolvedWatch>& chosen = entry->second)
                watches.emplace(draw, *chosen);
        }
        if (!watches.empty())
            return watches;
    }
    return missing_variable(inspector, surface, selector);
}

Status draw_variable(Inspector& inspector, const render::FrameParams& frame, std::size_t draw,
                     const glsl::ResolvedWatch& chosen, const render::DrawTarget& target) {
    if (chosen.stage != scene::Stage::fragment) {
        const auto parts = values_at_vertices(inspector, frame, draw, target, chosen);
        if (!parts)
            return parts.failure();
        for (const VertexValues& part : *parts)
            draw_vertex_values(inspector, frame, draw, part, target);
        return {};
    }
    const auto& instrumented =
        inspector.instrumented.find(*inspector.gpu, draw, glsl::InstrumentMode::overlay);
    if (!instrumented)
        return instrumented.failure();
    instrumented->set(glsl::selector_uniform, chosen.code);
    instrumented->set(glsl::column_uniform, chosen.column);
    render::draw_shape(*inspector.gpu, frame, draw, instrumented->program, target);
    return {};
}

} // namespace

Result<std::vector<VectorArrow>> map_arrows(Inspector& inspector, const render::FrameParams& frame,
                                            const Surface& surface, const glsl::WatchSelector& selector,
                                            CoordinateSpace space, float spacing_pixels) {
    const auto watches =
        resolve_watches(inspector, surface, selector, std::span(stages_last_first).subspan(1));
    if (!watches)
        return watches.failure();
    ArrowField field(space, spacing_pixels);
    const auto draw_places = [&](std::size_t draw, const render::DrawTarget& target) -> Status {
        auto parts = values_at_vertices(inspector, frame, draw, target, watches->at(draw));
        if (!parts)
            return parts.failure();
        for (VertexValues& part : *parts) {
            part.values = field.add(part);
            draw_vertex_values(inspector, frame, draw, part, target);
        }
        return {};
    };
    const auto places = draw_debug_values(
        inspector, frame, surface, [&](std::size_t draw) { return watches->contains(draw); }, draw_places);
    if (!places)
        return places.failure();
    return field.visible(*places, surface_size(inspector, frame, surface));
}

Result<ValueMap> map_variable(Inspector& inspector, const render::FrameParams& frame, const Surface& surface,
                              const glsl::WatchSelector& selector) {
    const auto watches = resolve_watches(inspector, surface, selector, stages_last_first);
    if (!watches)
        return watches.failure();
    const auto widest = std::ranges::max_element(
        *watches, {}, [](const auto& entry) { return entry.second.watch.type.rows; });
    auto debug_values = draw_debug_values(
        inspector, frame, surface, [&](std::size_t draw) { return watches->contains(draw); },
        [&](std::size_t draw, const render::DrawTarget& target) {
            return draw_variable(inspector, frame, draw, watches->at(draw), target);
        });
    if (!debug_values)
        return debug_values.failure();

    ValueMap map{surface_size(inspector, frame, surface), std::move(*debug_values), {}, widest->second};
    map.states.resize(map.values.size());
    for (std::size_t i = 0; i < map.values.size(); ++i) {
        if (first_bits(map.values[i]) != never_drawn_bits)
            map.states[i] = first_bits(map.values[i]) == glsl::never_ran ? ValueMap::State::not_run
                                                                         : ValueMap::State::has_value;
    }
    return map;
}

Result<std::vector<std::uint8_t>> map_nan_and_infinity(Inspector& inspector, const render::FrameParams& frame,
                                                       const Surface& surface) {
    const auto draw_faults = [&](std::size_t draw, const render::DrawTarget& target) -> Status {
        const auto& instrumented =
            inspector.instrumented.find(*inspector.gpu, draw, glsl::InstrumentMode::nan_check);
        if (!instrumented)
            return instrumented.failure();
        render::draw_shape(*inspector.gpu, frame, draw, instrumented->program, target);
        return {};
    };
    auto debug_values = draw_debug_values(
        inspector, frame, surface, [](std::size_t /*draw*/) { return true; }, draw_faults);
    if (!debug_values)
        return debug_values.failure();
    std::vector<std::uint8_t> faults(debug_values->size());
    std::ranges::transform(*debug_values, faults.begin(), [](const glm::vec4& pixel) {
        return static_cast<std::uint8_t>(first_bits(pixel) == never_drawn_bits ? 0 : first_bits(pixel));
    });
    return faults;
}

} // namespace glibview::debug
