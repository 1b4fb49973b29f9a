#include "glsl/lower/loops.hpp"

#include "base/limits.hpp"
#include "render/explain/explain.hpp"
#include "render/explain/loss.hpp"
#include "render/loop_trial.hpp"

#include <fmt/format.h>

namespace glibview {
namespace {

bool is_loop_failure(const Failure& failure) {
    return failure.code == "endless-loop"_code && failure.where.file;
}

/// The loop that is cut short, in the first stage that has one.
std::optional<Location> find_loop(const Suspect& suspect, glsl::Purpose purpose,
                                  std::span<const int> strides) {
    const auto has_loops = [](const auto& shader) { return shader && glsl::has_long_loops(*shader); };
    const auto& stages = suspect.shaders().shaders;
    if (std::any_of(&stages[Stage::vertex], &stages[Stage::fragment], has_loops)) {
        const auto shape =
            follow_shape(suspect.inspector, suspect.frame, suspect.draw, suspect.target, purpose);
        if (!shape && is_loop_failure(shape.failure()))
            return shape.failure().where;
    }
    if (!has_loops(stages[Stage::fragment]))
        return std::nullopt;
    GpuScene& gpu = *suspect.inspector.gpu;
    const auto& watcher = suspect.inspector.instrumented.find(gpu, suspect.draw, purpose);
    for (const int stride : watcher ? strides : std::span<const int>()) {
        const Status ended =
            try_loops_at(stride, gpu, suspect.frame, suspect.draw, watcher->program, suspect.target);
        if (!ended && is_loop_failure(ended.failure()))
            return ended.failure().where;
    }
    return std::nullopt;
}

/// Has `examine` look at each draw at its turn, until it finds something. Textures are drawn until then, or
/// all along.
Diagnostics examine_draws(Inspector& inspector, const Frame& frame, bool goes_on,
                          const std::function<std::optional<Diagnostic>(const Suspect&)>& examine) {
    GpuScene& gpu = *inspector.gpu;
    Diagnostics found;
    if (gpu.driver.target == glsl::Target::es ||
        !inspector.nowhere.cover({1, 1})) // ES bounds every frame's loops.
        return found;
    inspector.nowhere.bind();
    const Target window{static_cast<GLuint>(gl_integer(GL_DRAW_FRAMEBUFFER_BINDING)), frame.size, true};
    std::set<std::size_t> blamed;
    std::size_t examined = 0;
    PassHooks hooks;
    hooks.draw = [&](std::size_t draw, const Target& target) {
        const std::size_t program = gpu.loaded->scene.draws[draw].program;
        const bool is_worth_a_look = goes_on ? !blamed.contains(program) : blamed.empty();
        if (auto diagnostic = is_worth_a_look && examined++ < limits::followed_shapes
                                  ? examine({inspector, frame, draw, target})
                                  : std::nullopt) {
            found.add(std::move(*diagnostic));
            blamed.insert(program);
        }
        glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
        apply_draw_state(gpu, draw);
        if (!target.is_window && (goes_on || blamed.empty()))
            draw_shape(gpu, frame, draw, *gpu.draws[draw].program, target);
    };
    std::ignore = run_passes(gpu, frame, window, hooks); // The frame itself reports that.
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return found;
}

std::optional<Diagnostic> blame_endless_loop(const Suspect& suspect, std::span<const int> strides) {
    const std::optional<Location> loop = find_loop(suspect, glsl::Purpose::endless_loops, strides);
    if (!loop)
        return std::nullopt;
    return Diagnostic{Severity::warning, "endless-loop"_code, *loop,
                      "this loop doesn't end: it was still going when it was stopped; check its "
                      "condition and its step"};
}

std::optional<Diagnostic> blame_short_strips(const Suspect& suspect) {
    if (!suspect.shaders().geometry_makes)
        return std::nullopt;
    const auto shape = follow_shape(suspect.inspector, suspect.frame, suspect.draw, suspect.target);
    const std::optional<Loss> loss = shape ? find_nothing_made(suspect, *shape) : std::nullopt;
    if (!loss)
        return std::nullopt;
    return Diagnostic{Severity::warning, loss->code, loss->where, "nothing is drawn: " + loss->fact};
}

} // namespace

Diagnostics find_cut_loops(Inspector& inspector, const Frame& frame, bool on_every_pixel) {
    const auto has_loops = [](const auto& program) {
        return program && std::ranges::any_of(program->shaders.items, [](const auto& shader) {
                   return shader && glsl::has_long_loops(*shader);
               });
    };
    if (std::ranges::none_of(inspector.gpu->loaded->shaders, has_loops))
        return {};
    const auto purpose =
        inspector.gpu->driver.is_llvmpipe ? glsl::Purpose::capped_loops : glsl::Purpose::cut_loops;
    const std::array strides{sparse_stride, on_every_pixel ? 1 : sparse_stride / 4 + 1};
    return examine_draws(inspector, frame, true, [&](const Suspect& suspect) -> std::optional<Diagnostic> {
        const std::optional<Location> loop = find_loop(suspect, purpose, strides);
        if (!loop)
            return std::nullopt;
        return Diagnostic{
            Severity::warning, "endless-loop"_code, *loop,
            "this loop doesn't end, or runs very long: the driver has cut it short, and another may hang or "
            "draw something else; check its condition and its step"};
    });
}

Diagnostics explain_breakdown(Inspector& inspector, const Frame& frame) {
    Diagnostics found = examine_draws(inspector, frame, false, [](const Suspect& suspect) {
        auto loop = blame_endless_loop(suspect, std::array{sparse_stride, sparse_stride / 4 + 1});
        return loop ? loop : blame_short_strips(suspect);
    });
    if (!found.all().empty())
        return found;
    // One pixel is enough to hang a frame. Trying them all is slow, so it comes last.
    return examine_draws(inspector, frame, false,
                         [](const Suspect& suspect) { return blame_endless_loop(suspect, std::array{1}); });
}

} // namespace glibview
