#include "base/limits.hpp"
#include "debug/explain/explain.hpp"
#include "debug/explain/invisible_draw.hpp"

namespace glibview::debug {
namespace {

std::optional<Diagnostic> blame_short_strips(const DrawReplayContext& context) {
    if (!context.shaders().geometry_output_primitive)
        return std::nullopt;
    const auto shape = capture_stage_outputs(context.inspector, context.frame, context.draw, context.target);
    const std::optional<InvisibleDrawCause> cause =
        shape ? diagnose_no_primitives(context, *shape) : std::nullopt;
    if (!cause)
        return std::nullopt;
    return Diagnostic{"nothing is drawn: " + cause->description,
                      cause->where,
                      cause->code,
                      Severity::warning,
                      cause->related,
                      cause->fixes};
}

} // namespace

Diagnostics explain_crash(Inspector& inspector, const render::FrameParams& frame) {
    render::GpuScene& gpu = *inspector.gpu;
    Diagnostics found;
    if (gpu.driver.target == glsl::TargetApi::es || !inspector.dummy_window.ensure_size({1, 1}))
        return found;
    inspector.dummy_window.bind();
    const render::DrawTarget window{static_cast<GLuint>(render::gl_integer(GL_DRAW_FRAMEBUFFER_BINDING)),
                                    frame.size, true};
    std::size_t examined = 0;
    render::PassHooks hooks;
    hooks.draw = [&](std::size_t draw, const render::DrawTarget& target) {
        if (!found.all().empty() || examined++ >= limits::analysed_draws)
            return;
        if (auto diagnostic = blame_short_strips({inspector, frame, draw, target}))
            return found.add(std::move(*diagnostic));
        // Later shapes may read the textures, so those are drawn until the cause is found.
        glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
        render::apply_draw_state(gpu, draw);
        if (!target.is_window)
            render::draw_shape(gpu, frame, draw, *gpu.draws[draw].program, target);
    };
    std::ignore =
        render::run_passes(gpu, frame, window, hooks); // Drawing the real frame reports any failure.
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return found;
}

} // namespace glibview::debug
