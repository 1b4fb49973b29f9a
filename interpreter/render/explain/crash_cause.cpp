#include "base/limits.hpp"
#include "render/explain/explain.hpp"
#include "render/explain/loss.hpp"

namespace glibview {
namespace {

std::optional<Diagnostic> blame_short_strips(const Suspect& context) {
    if (!context.shaders().geometry_makes)
        return std::nullopt;
    const auto shape = follow_shape(context.inspector, context.frame, context.draw, context.target);
    const std::optional<Loss> cause = shape ? find_nothing_made(context, *shape) : std::nullopt;
    if (!cause)
        return std::nullopt;
    return Diagnostic{"nothing is drawn: " + cause->fact,
                      cause->where,
                      cause->code,
                      Severity::warning,
                      cause->related,
                      cause->fixes};
}

} // namespace

Diagnostics explain_crash(Inspector& inspector, const Frame& frame) {
    GpuScene& gpu = *inspector.gpu;
    Diagnostics found;
    if (gpu.driver.target == glsl::Target::es || !inspector.nowhere.cover({1, 1}))
        return found;
    inspector.nowhere.bind();
    const Target window{static_cast<GLuint>(gl_integer(GL_DRAW_FRAMEBUFFER_BINDING)), frame.size, true};
    std::size_t examined = 0;
    PassHooks hooks;
    hooks.draw = [&](std::size_t draw, const Target& target) {
        if (!found.all().empty() || examined++ >= limits::followed_shapes)
            return;
        if (auto diagnostic = blame_short_strips({inspector, frame, draw, target}))
            return found.add(std::move(*diagnostic));
        // Later shapes may read the textures, so those are drawn until the cause is found.
        glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
        apply_draw_state(gpu, draw);
        if (!target.is_window)
            draw_shape(gpu, frame, draw, *gpu.draws[draw].program, target);
    };
    std::ignore = run_passes(gpu, frame, window, hooks); // Drawing the real frame reports any failure.
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return found;
}

} // namespace glibview
