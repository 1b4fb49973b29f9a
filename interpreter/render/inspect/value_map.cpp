#include "render/inspect/paint_surface.hpp"
#include "render/inspect/vertex_values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview {
namespace {

Failure missing_choice(Inspector& inspector, const Surface& surface, const glsl::Choice& choice) {
    const Scene& scene = inspector.gpu->loaded->scene;
    std::set<const glsl::Plan*> seen;
    std::vector<const glsl::Plan*> plans;
    for (std::size_t draw = 0; draw < scene.draws.size(); ++draw) {
        for (const Stage stage : stages_last_first) {
            const glsl::Plan& plan = plan_for(inspector, draw, stage);
            const Surface own = surface_of(scene, draw);
            if (is_drawn_on(scene, draw, surface)) {
                if (seen.insert(&plan).second)
                    plans.push_back(&plan);
            } else if (glsl::find_choice(plan, choice)) {
                return {fmt::format("'{}' belongs to a shader that draws into {}", choice.name,
                                    own ? fmt::format("unit {}", scene.textures[*own].unit) : "the window")};
            }
        }
    }
    return {glsl::explain_missing(plans, choice)};
}

/// What a choice means for each draw that has it, in the last stage that any has it in.
using Meanings = std::map<std::size_t, glsl::Chosen>;

Result<Meanings> find_meanings(Inspector& inspector, const Surface& surface, const glsl::Choice& choice,
                               std::span<const Stage> stages) {
    Meanings meanings;
    std::map<const glsl::Plan*, std::optional<glsl::Chosen>> known;
    for (const Stage stage : stages) {
        for (const std::size_t draw : draws_on(*inspector.gpu, surface)) {
            const auto [meaning, is_new] = known.try_emplace(&plan_for(inspector, draw, stage));
            if (is_new)
                meaning->second = glsl::find_choice(*meaning->first, choice);
            if (const std::optional<glsl::Chosen>& chosen = meaning->second)
                meanings.emplace(draw, *chosen);
        }
        if (!meanings.empty())
            return meanings;
    }
    return missing_choice(inspector, surface, choice);
}

Status paint_variable(Inspector& inspector, const Frame& frame, std::size_t draw, const glsl::Chosen& chosen,
                      const Target& target) {
    if (chosen.stage != Stage::fragment) {
        const auto parts = values_at_vertices(inspector, frame, draw, target, chosen);
        if (!parts)
            return parts.failure();
        for (const VertexValues& part : *parts)
            paint_vertices(inspector, frame, draw, part, target);
        return {};
    }
    const auto& watched = inspector.instrumented.find(*inspector.gpu, draw, glsl::Purpose::paint);
    if (!watched)
        return watched.failure();
    watched->set(glsl::choice_uniform, chosen.code);
    watched->set(glsl::column_uniform, chosen.column);
    draw_shape(*inspector.gpu, frame, draw, watched->program, target);
    return {};
}

} // namespace

Result<std::vector<Arrow>> map_arrows(Inspector& inspector, const Frame& frame, const Surface& surface,
                                      const glsl::Choice& choice, Space space, float spacing) {
    const auto meanings = find_meanings(inspector, surface, choice, std::span(stages_last_first).subspan(1));
    if (!meanings)
        return meanings.failure();
    ArrowField field(space, spacing);
    const auto paint_places = [&](std::size_t draw, const Target& target) -> Status {
        auto parts = values_at_vertices(inspector, frame, draw, target, meanings->at(draw));
        if (!parts)
            return parts.failure();
        for (VertexValues& part : *parts) {
            part.values = field.add(part);
            paint_vertices(inspector, frame, draw, part, target);
        }
        return {};
    };
    const auto places = paint_surface(
        inspector, frame, surface, [&](std::size_t draw) { return meanings->contains(draw); }, paint_places);
    if (!places)
        return places.failure();
    return field.visible(*places, surface_size(inspector, frame, surface));
}

Result<ValueMap> map_variable(Inspector& inspector, const Frame& frame, const Surface& surface,
                              const glsl::Choice& choice) {
    const auto meanings = find_meanings(inspector, surface, choice, stages_last_first);
    if (!meanings)
        return meanings.failure();
    const auto widest = std::ranges::max_element(
        *meanings, {}, [](const auto& meaning) { return meaning.second.watch.type.rows; });
    auto painted = paint_surface(
        inspector, frame, surface, [&](std::size_t draw) { return meanings->contains(draw); },
        [&](std::size_t draw, const Target& target) {
            return paint_variable(inspector, frame, draw, meanings->at(draw), target);
        });
    if (!painted)
        return painted.failure();

    ValueMap map{surface_size(inspector, frame, surface), std::move(*painted), {}, widest->second};
    map.states.resize(map.values.size());
    for (std::size_t i = 0; i < map.values.size(); ++i) {
        if (first_bits(map.values[i]) != never_drawn)
            map.states[i] = first_bits(map.values[i]) == glsl::never_ran ? ValueMap::State::skipped
                                                                         : ValueMap::State::valued;
    }
    return map;
}

Result<std::vector<std::uint8_t>> map_faults(Inspector& inspector, const Frame& frame,
                                             const Surface& surface) {
    const auto paint_faults = [&](std::size_t draw, const Target& target) -> Status {
        const auto& watched = inspector.instrumented.find(*inspector.gpu, draw, glsl::Purpose::faults);
        if (!watched)
            return watched.failure();
        draw_shape(*inspector.gpu, frame, draw, watched->program, target);
        return {};
    };
    auto painted = paint_surface(
        inspector, frame, surface, [](std::size_t /*draw*/) { return true; }, paint_faults);
    if (!painted)
        return painted.failure();
    std::vector<std::uint8_t> faults(painted->size());
    std::ranges::transform(*painted, faults.begin(), [](const glm::vec4& pixel) {
        return static_cast<std::uint8_t>(first_bits(pixel) == never_drawn ? 0 : first_bits(pixel));
    });
    return faults;
}

} // namespace glibview
