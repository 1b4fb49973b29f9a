#include "base/text.hpp"
#include "debug/depth_stencil_readback.hpp"
#include "debug/inspect/pixel_owner.hpp"
#include "debug/inspect/probe_labels.hpp"
#include "debug/inspect/stage_runs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace glibview::debug {
namespace {

/// Whether the traced shader gave the colour that the real one did. They can differ: recording a value can
/// stop a compiler from rearranging the arithmetic, and a hash function magnifies the last bit.
bool is_same_color(const std::vector<double>& traced, glm::vec4 drawn) {
    for (std::size_t i = 0; i < traced.size(); ++i) {
        const double own = drawn[static_cast<int>(i)];
        if (std::abs(std::clamp(traced[i], 0., 1.) - std::clamp(own, 0., 1.)) > 1. / 255)
            return false;
    }
    return true;
}

/// Examines the draw that owns a pixel, when a replay reaches it.
class PixelProber {
public:
    PixelProber(const DrawReplayContext& context, const ProbeRequest& request)
        : context_(context), scene_(context.gpu().loaded->scene), request_(request),
          fragment_(context, request.pixel, request.includes_discarded) {}

    Result<Probe> probe() {
        Probe probe{context_.draw};
        if (const Status read = read_color_and_depth(probe); !read)
            return read.failure();
        const glsl::ShaderProgram& shaders = context_.shaders();
        std::ranges::copy_if(scene::all_stages, std::back_inserter(probe.stages), [&](scene::Stage stage) {
            return stage == scene::Stage::fragment ||
                   (shaders.shaders[stage] && !shaders.source.is_supplied[stage]);
        });
        const Status listed = !request_.records_values                   ? Status()
                              : request_.stage == scene::Stage::fragment ? add_listing(probe)
                                                                         : add_invocations(probe);
        if (!listed)
            probe.problem = as_error(listed.failure(), "inspector"_code);
        return probe;
    }

    Result<glsl::PipelineTrace> trace() {
        Probe probe;
        const Status read = read_color_and_depth(probe);
        Result<glsl::Trace> steps = read ? record_trace(fragment_) : read.failure();
        if (!steps)
            return steps.failure();
        glsl::PipelineTrace pipeline;
        pipeline.invocations.push_back({"fragment", std::move(*steps)});
        // The fragment's own trace is worth having even if the shape is too large to follow further back.
        const auto shape =
            capture_stage_outputs(context_.inspector, context_.frame, context_.draw, context_.target);
        const auto made = shape ? primitive_at(*shape, request_.pixel,
                                               fragment_.keeps_discarded ? fragment_.depth() : probe.depth)
                                : std::nullopt;
        if (auto corners = made ? trace_upstream(*shape, *made, pipeline) : Failure())
            pipeline.invocations[0].upstream = std::move(*corners);
        return pipeline;
    }

private:
    bool is_of_depths() const {
        return request_.surface && scene_.textures[*request_.surface].holds_depths();
    }

    /// The number of the shader output that goes to the inspected render target.
    GLsizei output_inspected() const {
        const std::vector<std::size_t>& targets = scene_.passes[context_.scene_draw().pass].targets;
        if (is_of_depths())
            return 0;
        return static_cast<GLsizei>(std::ranges::find(targets, request_.surface.value_or(0)) -
                                    targets.begin());
    }

    /// The colour comes from the draw's own program, so no instrumentation can affect it.
    Status read_color_and_depth(Probe& probe) const {
        Replay& replay = context_.inspector.replay;
        // What a fragment reads from memory may depend on the other fragments, so then they all run.
        const bool runs_all = replay.writes_memory();
        if (Status covered = replay.color.ensure_size(runs_all ? context_.target.size : request_.pixel + 1,
                                                      context_.frame, request_.surface);
            !covered)
            return covered;
        const ScopedCapability scissor(GL_SCISSOR_TEST, !runs_all);
        glm::vec4 color(0);
        replay.color.bind_for_output(static_cast<std::size_t>(output_inspected()));
        glClearBufferfv(GL_COLOR, output_inspected(), &color.x);
        replay.draw_in_isolation(context_.frame, context_.draw, *context_.gpu().draws[context_.draw].program,
                                 context_.target);
        glReadPixels(request_.pixel.x, request_.pixel.y, 1, 1, GL_RGBA, GL_FLOAT, &color);
        probe.depth = read_depth(context_.inspector, request_.pixel);
        probe.color = is_of_depths() ? glm::vec4(glm::vec3(probe.depth), 1) : color;
        return {};
    }

    Status add_invocations(Probe& probe) const {
        if (std::ranges::count(probe.stages, request_.stage) == 0)
            return Failure{
                fmt::format("this shape's Program has no {} shader", scene::stage_names[request_.stage]),
                context_.scene_draw().where};
        const auto shape =
            capture_stage_outputs(context_.inspector, context_.frame, context_.draw, context_.target);
        if (!shape)
            return shape.failure();
        const std::optional<PrimitiveRef> drawn = primitive_at(*shape, request_.pixel, probe.depth);
        if (!drawn)
            return Failure{"the primitive that made this fragment can't be found"};
        auto runs = list_invocations(*shape, *drawn, request_.stage, request_.records_steps);
        if (!runs)
            return runs.failure();
        probe.invocations = std::move(*runs);
        return {};
    }

    Status add_listing(Probe& probe) {
        Result<Recording> recording = record_listing(fragment_, request_.records_steps);
        if (!recording)
            return recording.failure();
        const glsl::AnnotatedSource& listing = probe.listing.emplace(std::move(recording->listing));
        probe.trace = std::move(recording->trace);
        if (listing.is_discarded && request_.includes_discarded) {
            probe.color.reset();
            probe.depth = fragment_.depth();
        } else if (listing.is_discarded ||
                   (output_inspected() == 0 && !is_of_depths() &&
                    !is_same_color(listing.color, probe.color.value_or(glm::vec4(0))))) {
            probe.problem = {
                "while its values are recorded, the shader gives another colour here, so the values may be "
                "wrong: the shader magnifies rounding errors, or reads a variable that has no value yet",
                {},
                "inspector"_code,
                Severity::warning};
        }
        return {};
    }

    const DrawReplayContext& context_;
    const scene::Scene& scene_;
    const ProbeRequest& request_;
    FragmentInvocation fragment_;
};

/// Replays the frame as far as a draw, and returns what `look` finds out there with a PixelProber.
template <class Answer>
Result<Answer> examine_pixel(Inspector& inspector, const render::FrameParams& frame,
                             const ProbeRequest& request, std::size_t draw,
                             Result<Answer> (PixelProber::*look)()) {
    Result<Answer> answer = Failure{"the frame doesn't reach this shape"};
    const auto at_draw = [&](const render::DrawTarget& target) {
        const DrawReplayContext context{inspector, frame, draw, target};
        PixelProber prober(context, request);
        answer = (prober.*look)();
    };
    if (const Status ran = inspector.replay.run_to_draw(frame, draw, at_draw, request.pixel); !ran)
        return ran.failure();
    return answer;
}

Result<Probe> probe_dispatch(Inspector& inspector, const render::FrameParams& frame,
                             const ProbeRequest& request) {
    const std::size_t dispatches = inspector.gpu().dispatches.size();
    if (request.dispatch >= dispatches)
        return Failure{dispatches == 0
                           ? "this scene has no Dispatch, so no compute shader runs"
                           : fmt::format("this scene has only {}", counted(dispatches, "Dispatch command")),
                       {},
                       "inspector"_code};
    Result<Recording> recording = Failure{"the frame doesn't reach this Dispatch"};
    const auto at_each = [&](std::size_t dispatch, const render::DrawTarget& target) {
        if (dispatch != request.dispatch)
            return;
        ComputeInvocation invocation(inspector, frame, dispatch, target, request.invocation);
        recording = record_listing(invocation, request.records_steps);
    };
    if (const Status ran = inspector.replay.run(frame, {.dispatch = at_each}); !ran)
        return ran.failure();
    if (!recording)
        return as_error(recording.failure(), "inspector"_code);
    return Probe{
        .stages = {scene::Stage::compute},
        .invocations = {{.listing = std::move(recording->listing), .trace = std::move(recording->trace)}}};
}

} // namespace

Result<Probe> probe_pixel(Inspector& inspector, const render::FrameParams& frame,
                          const ProbeRequest& request) {
    if (request.stage == scene::Stage::compute)
        return probe_dispatch(inspector, frame, request);
    const auto owner =
        find_pixel_owner(inspector, frame, request.surface, request.pixel, request.includes_discarded);
    if (!owner)
        return owner.failure();
    if (const std::optional<std::size_t> draw = owner->draw)
        return examine_pixel(inspector, frame, request, *draw, &PixelProber::probe);
    return Probe{.color = owner->background};
}

Result<glsl::PipelineTrace> trace_pixel(Inspector& inspector, const render::FrameParams& frame,
                                        ProbeRequest request) {
    if (request.stage == scene::Stage::compute) {
        request.records_steps = true;
        Result<Probe> probe = probe_dispatch(inspector, frame, request);
        if (!probe)
            return probe.failure();
        return glsl::PipelineTrace{
            {{compute_invocation_name(request.invocation), std::move(probe->invocations[0].trace.value())}}};
    }
    const auto owner =
        find_pixel_owner(inspector, frame, request.surface, request.pixel, request.includes_discarded);
    if (!owner)
        return owner.failure();
    if (const std::optional<std::size_t> draw = owner->draw)
        return examine_pixel(inspector, frame, request, *draw, &PixelProber::trace);
    return Failure{"nothing is drawn at this pixel, so no shader ran", {}, "inspector"_code};
}

} // namespace glibview::debug
