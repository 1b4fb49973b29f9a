#include "render/inspect/replay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace glibview {
namespace {

/// The instrumented program for a draw, with its uniforms set; null for a draw that only hides what is behind
/// it.
using Painter = std::function<const InstrumentedProgram*(std::size_t draw)>;

/// What the instrumented programs drew, and where.
struct Painted {
    std::vector<glm::vec4> bits;
    std::vector<std::uint8_t> is_painted;
};

Result<Painted> paint_surface(Inspector& inspector, const Frame& frame, const Surface& surface,
                              const Painter& painter) {
    const GpuScene& gpu = *inspector.gpu;
    const glm::ivec2 size = surface_size(inspector, frame, surface);
    if (const Status covered = inspector.map.cover(size, frame, surface); !covered)
        return covered.failure();

    const auto draw = [&](std::size_t index, const Target& target) {
        const InstrumentedProgram* watched = painter(index);
        const GLboolean paints = watched != nullptr ? GL_TRUE : GL_FALSE;
        inspector.map.bind();
        glEnable(GL_STENCIL_TEST);
        glStencilFunc(GL_ALWAYS, paints, 1);
        glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
        glColorMask(paints, paints, paints, paints);
        draw_shape(gpu, frame, index, watched != nullptr ? watched->program : *gpu.draws[index].program,
                   target);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glDisable(GL_STENCIL_TEST);
    };
    const auto clear = [&](std::optional<glm::vec4> /*color*/) {
        inspector.map.bind();
        glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    };
    if (const Status ran = replay(inspector, frame, {surface, std::nullopt, draw, clear}); !ran)
        return ran.failure();

    const std::size_t count = static_cast<std::size_t>(size.x) * size.y;
    Painted painted{std::vector<glm::vec4>(count), std::vector<std::uint8_t>(count)};
    inspector.map.bind();
    const int alignment = gl_integer(GL_PACK_ALIGNMENT);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA_INTEGER, GL_UNSIGNED_INT, painted.bits.data());
    glReadPixels(0, 0, size.x, size.y, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, painted.is_painted.data());
    glPixelStorei(GL_PACK_ALIGNMENT, alignment);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    if (const Status read = take_driver_error(); !read)
        return read.failure();
    return painted;
}

std::vector<std::size_t> draws_on(const GpuScene& gpu, const Surface& surface) {
    std::vector<std::size_t> draws;
    for (std::size_t draw = 0; draw < gpu.draws.size(); ++draw) {
        if (gpu.draws[draw].program != nullptr && is_drawn_on(gpu.loaded->scene, draw, surface))
            draws.push_back(draw);
    }
    return draws;
}

Failure missing_choice(Inspector& inspector, const Surface& surface, const glsl::Choice& choice) {
    const Scene& scene = inspector.gpu->loaded->scene;
    std::set<const glsl::Plan*> seen;
    std::vector<const glsl::Plan*> plans;
    for (std::size_t draw = 0; draw < scene.draws.size(); ++draw) {
        const glsl::Plan& plan = plan_for(inspector, draw);
        const std::vector<std::size_t>& targets = scene.passes[scene.draws[draw].pass].targets;
        if (is_drawn_on(scene, draw, surface)) {
            if (seen.insert(&plan).second)
                plans.push_back(&plan);
        } else if (glsl::find_choice(plan, choice)) {
            return {fmt::format("'{}' belongs to a shader that draws into {}", choice.name,
                                targets.empty() ? "the window"
                                                : fmt::format("unit {}", scene.textures[targets[0]].unit))};
        }
    }
    return {glsl::explain_missing(plans, choice)};
}

} // namespace

Result<ValueMap> map_variable(Inspector& inspector, const Frame& frame, const Surface& surface,
                              const glsl::Choice& choice) {
    const GpuScene& gpu = *inspector.gpu;
    std::map<const glsl::Plan*, std::optional<glsl::Chosen>> meanings;
    std::optional<glsl::Chosen> first;
    for (const std::size_t draw : draws_on(gpu, surface)) {
        const auto [meaning, is_new] = meanings.try_emplace(&plan_for(inspector, draw));
        if (is_new)
            meaning->second = glsl::find_choice(*meaning->first, choice);
        if (!meaning->second)
            continue;
        if (const auto& watched = inspector.instrumented.find(gpu, draw, glsl::Purpose::paint); !watched)
            return watched.failure();
        if (!first || meaning->second->watch.type.rows > first->watch.type.rows)
            first = meaning->second;
    }
    if (!first)
        return missing_choice(inspector, surface, choice);

    auto painted =
        paint_surface(inspector, frame, surface, [&](std::size_t draw) -> const InstrumentedProgram* {
            const std::optional<glsl::Chosen>& chosen = meanings[&plan_for(inspector, draw)];
            if (!chosen)
                return nullptr;
            const InstrumentedProgram& watched =
                *inspector.instrumented.find(gpu, draw, glsl::Purpose::paint);
            watched.set(glsl::choice_uniform, chosen->code);
            watched.set(glsl::column_uniform, chosen->column);
            return &watched;
        });
    if (!painted)
        return painted.failure();

    ValueMap map{surface_size(inspector, frame, surface), std::move(painted->bits), {}, *first};
    map.states.resize(map.values.size());
    for (std::size_t i = 0; i < map.values.size(); ++i) {
        if (painted->is_painted[i] != 0)
            map.states[i] = std::bit_cast<std::uint32_t>(map.values[i].x) == glsl::never_ran
                                ? ValueMap::State::skipped
                                : ValueMap::State::valued;
    }
    return map;
}

Result<std::vector<std::uint8_t>> map_faults(Inspector& inspector, const Frame& frame,
                                             const Surface& surface) {
    const auto watched = [&](std::size_t draw) -> const Result<InstrumentedProgram>& {
        return inspector.instrumented.find(*inspector.gpu, draw, glsl::Purpose::faults);
    };
    for (const std::size_t draw : draws_on(*inspector.gpu, surface)) {
        if (!watched(draw))
            return watched(draw).failure();
    }
    auto painted =
        paint_surface(inspector, frame, surface, [&](std::size_t draw) { return &*watched(draw); });
    if (!painted)
        return painted.failure();
    std::vector<std::uint8_t> faults = std::move(painted->is_painted);
    for (std::size_t i = 0; i < faults.size(); ++i) {
        if (faults[i] != 0)
            faults[i] = static_cast<std::uint8_t>(std::bit_cast<std::uint32_t>(painted->bits[i].x));
    }
    return faults;
}

} // namespace glibview
