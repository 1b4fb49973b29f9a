#include "debug/inspect/debug_values.hpp"
#include "debug/inspect/painted_watch.hpp"
#include "debug/inspect/vertex_values.hpp"

#include <algorithm>

namespace glibview::debug {
namespace {

Status draw_watch(Inspector& inspector, const render::FrameParams& frame, std::size_t draw,
                  PaintedWatch& painted, const render::DrawTarget& target) {
    const auto& painter = painter_for(inspector, painted, draw);
    if (!painter)
        return painter.failure();
    const scene::Stage stage = painted.by_draw.at(draw).resolved.stage;
    if (stage == scene::Stage::fragment) {
        inspector.replay.draw_shape(frame, draw, painter->program, target);
        return {};
    }
    const auto parts = values_at_vertices({inspector, frame, draw, target}, *painter, stage);
    if (!parts)
        return parts.failure();
    for (const VertexValues& part : *parts)
        draw_vertex_values(inspector, frame, draw, part, target);
    return {};
}

/// Draws every shape on the surface with a fragment shader that is instrumented in one mode.
Result<std::vector<glm::vec4>> draw_all_in_mode(Inspector& inspector, const render::FrameParams& frame,
                                                const Surface& surface, glsl::InstrumentMode mode) {
    const auto draw_one = [&](std::size_t draw, const render::DrawTarget& target) -> Status {
        const auto& instrumented = inspector.instrumented.find(inspector.gpu(), draw, {mode});
        if (!instrumented)
            return instrumented.failure();
        inspector.replay.draw_shape(frame, draw, instrumented->program, target);
        return {};
    };
    return draw_debug_values(
        inspector, frame, surface, [](std::size_t /*draw*/) { return true; }, draw_one);
}

ValueMap value_map_of(glm::ivec2 size, std::vector<glm::vec4> values, glsl::ResolvedWatch watch) {
    ValueMap map{size, std::move(values), {}, std::move(watch)};
    map.states.resize(map.values.size());
    for (std::size_t i = 0; i < map.values.size(); ++i) {
        if (first_bits(map.values[i]) != never_drawn_bits)
            map.states[i] = first_bits(map.values[i]) == glsl::never_ran ? ValueMap::State::not_run
                                                                         : ValueMap::State::has_value;
    }
    return map;
}

} // namespace

Result<std::vector<VectorArrow>> map_arrows(Inspector& inspector, const render::FrameParams& frame,
                                            const Surface& surface, const glsl::WatchSelector& selector,
                                            CoordinateSpace space, float spacing_pixels) {
    const auto found = find_painted_watch(inspector, surface, selector, scene::Stage::geometry);
    if (!found)
        return found.failure();
    PaintedWatch& painted = **found;
    ArrowField field(space, spacing_pixels);
    const auto draw_places = [&](std::size_t draw, const render::DrawTarget& target) -> Status {
        const auto& painter = painter_for(inspector, painted, draw);
        auto parts = painter ? values_at_vertices({inspector, frame, draw, target}, *painter,
                                                  painted.by_draw.at(draw).resolved.stage)
                             : painter.failure();
        if (!parts)
            return parts.failure();
        for (VertexValues& part : *parts) {
            part.values = field.add(part);
            draw_vertex_values(inspector, frame, draw, part, target);
        }
        return {};
    };
    const auto places = draw_debug_values(
        inspector, frame, surface, [&](std::size_t draw) { return painted.by_draw.contains(draw); },
        draw_places);
    if (!places)
        return places.failure();
    return field.visible(*places, surface_size(inspector, frame, surface));
}

Result<ValueMap> map_variable(Inspector& inspector, const render::FrameParams& frame, const Surface& surface,
                              const glsl::WatchSelector& selector) {
    const auto found = find_painted_watch(inspector, surface, selector, scene::Stage::fragment);
    if (!found)
        return found.failure();
    PaintedWatch& painted = **found;
    auto values = draw_debug_values(
        inspector, frame, surface, [&](std::size_t draw) { return painted.by_draw.contains(draw); },
        [&](std::size_t draw, const render::DrawTarget& target) {
            return draw_watch(inspector, frame, draw, painted, target);
        });
    if (!values)
        return values.failure();
    const auto widest = std::ranges::max_element(
        painted.by_draw, {}, [](const auto& entry) { return entry.second.resolved.watch.type.rows; });
    return value_map_of(surface_size(inspector, frame, surface), std::move(*values), widest->second.resolved);
}

Result<ValueMap> map_cost(Inspector& inspector, const render::FrameParams& frame, const Surface& surface) {
    auto values = draw_all_in_mode(inspector, frame, surface, glsl::InstrumentMode::cost);
    if (!values)
        return values.failure();
    return value_map_of(surface_size(inspector, frame, surface), std::move(*values),
                        {{"statements run", {glsl::BaseType::integer}}});
}

Result<std::vector<std::uint8_t>> map_nan_and_infinity(Inspector& inspector, const render::FrameParams& frame,
                                                       const Surface& surface) {
    const auto values = draw_all_in_mode(inspector, frame, surface, glsl::InstrumentMode::nan_check);
    if (!values)
        return values.failure();
    std::vector<std::uint8_t> faults(values->size());
    std::ranges::transform(*values, faults.begin(), [](const glm::vec4& pixel) {
        return static_cast<std::uint8_t>(first_bits(pixel) == never_drawn_bits ? 0 : first_bits(pixel));
    });
    return faults;
}

} // namespace glibview::debug
