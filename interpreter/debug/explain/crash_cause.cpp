#include "base/limits.hpp"
#include "debug/explain/explain.hpp"
#include "debug/explain/invisible_draw.hpp"

namespace glibview::debug {
namespace {

std::optional<Diagnostic> blame_short_strips(const DrawReplayContext& context) {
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
    Diagnostics found;
    const render::GpuScene& gpu = inspector.gpu();
    // A replay draws the shapes before the one in question, which have all been found to be safe by then.
    const std::size_t draws = gpu.driver.target == glsl::TargetApi::es ? 0 : gpu.draws.size();
    for (std::size_t draw = 0, examined = 0; draw < draws && found.all().empty(); ++draw) {
        if (gpu.draws[draw].program == nullptr ||
            !gpu.loaded->shaders[gpu.loaded->scene.draws[draw].program]->geometry_output_primitive)
            continue;
        const auto look = [&](const render::DrawTarget& target) {
            if (auto diagnostic = blame_short_strips({inspector, frame, draw, target}))
                found.add(std::move(*diagnostic));
        };
        // Drawing the real frame reports any failure.
        if (examined++ == limits::analysed_draws || !inspector.replay.run_to_draw(frame, draw, look))
            break;
    }
    return found;
}

} // namespace glibview::debug
