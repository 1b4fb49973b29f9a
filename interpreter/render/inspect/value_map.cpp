#include "render/inspect/hidden_buffers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace glibview {
namespace {

/// The instrumented program for a draw, with its uniforms set; null for a draw that only hides what is behind
/// it.
using Painter = std::function<const InstrumentedProgram*(std::size_t draw)>;

/// Like glsl::never_ran, a NaN that no arithmetic makes.
constexpr std::uint32_t never_drawn = 0x7FC5A5A6;

std::uint32_t first_bits(const glm::vec4& pixel) {
    return std::bit_cast<std::uint32_t>(pixel.x);
}

/// The bits that the instrumented programs drew, or else `never_drawn`.
Result<std::vector<glm::vec4>> paint_surface(Inspector& inspector, const Frame& frame, const Surface& surface,
                                             const Painter& painter) {
    const GpuScene& gpu = *inspector.gpu;
    const glm::ivec2 size = surface_size(inspector, frame, surface);
    if (const Status covered = inspector.map.cover(size, frame, surface); !covered)
        return covered.failure();

    static constexpr GLenum colors = GL_COLOR_ATTACHMENT0, nothing = GL_NONE;
    const auto draw = [&](std::size_t index, const Target& target) {
        const InstrumentedProgram* watched = painter(index);
        inspector.map.bind();
        glEnable(GL_STENCIL_TEST);
        glStencilFunc(GL_ALWAYS, watched != nullptr ? 1 : 0, 1);
        glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
        glDrawBuffers(1, watched != nullptr ? &colors : &nothing);
        draw_shape(gpu, frame, index, watched != nullptr ? watched->program : *gpu.draws[index].program,
                   target);
        glDrawBuffers(1, &colors);
        glDisable(GL_STENCIL_TEST);
    };
    const auto clear = [&](std::optional<glm::vec4> /*color*/) {
        inspector.map.bind();
        glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    };
    const auto clear_only_depths = [&] {
        inspector.map.bind();
        clear_depths();
    };
    if (const Status ran = replay(inspector, frame, {surface, std::nullopt, draw, clear, clear_only_depths});
        !ran)
        return ran.failure();

    std::vector<glm::vec4> painted(static_cast<std::size_t>(size.x) * size.y);
    inspector.map.bind();
    fill_outside_stencil(inspector, size, never_drawn);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA_INTEGER, GL_UNSIGNED_INT, painted.data());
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

    ValueMap map{surface_size(inspector, frame, surface), std::move(*painted), {}, *first};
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
    std::vector<std::uint8_t> faults(painted->size());
    std::ranges::transform(*painted, faults.begin(), [](const glm::vec4& pixel) {
        return static_cast<std::uint8_t>(first_bits(pixel) == never_drawn ? 0 : first_bits(pixel));
    });
    return faults;
}

} // namespace glibview
