#include "debug/inspect/stage_runs.hpp"

#include "debug/inspect/probe_labels.hpp"

#include <algorithm>

namespace glibview::debug {
namespace {

/// The whole invocation that made a corner. A geometry shader's goes on after that vertex.
render::InvocationId whole_invocation(const PrimitiveRef& made, render::InvocationId corner) {
    if (made.stage_output().stage == scene::Stage::geometry)
        corner.z = -1;
    return corner;
}

/// The numbers by which the user knows the invocation that made a corner.
InvocationListing numbered(const PrimitiveRef& made, std::size_t corner) {
    const glm::ivec4 id(made.corner_invocations()[corner]);
    const auto first = static_cast<std::size_t>(id.x);
    switch (made.stage_output().stage) {
    case scene::Stage::vertex: return {made.primitive, first};
    case scene::Stage::geometry: return {first, static_cast<std::size_t>(id.y)};
    default: return {first, corner};
    }
}

/// Traces each invocation once, though several later ones may share it.
class UpstreamTracer {
public:
    UpstreamTracer(const PostTransformMesh& shape, glsl::PipelineTrace& pipeline)
        : shape_(shape), pipeline_(pipeline) {}

    Result<std::vector<glsl::UpstreamVertex>> trace_corners(const PrimitiveRef& made) {
        const scene::Stage stage = made.stage_output().stage;
        const std::vector<render::InvocationId> ids = made.corner_invocations();
        if (shape_.inspector->gpu()
                .loaded->shaders[made.part->inputs.draw.program]
                ->source.is_supplied[stage])
            return made.stage_index > 0 ? trace_corners(made.input_of(ids[0]))
                                        : std::vector<glsl::UpstreamVertex>();
        std::vector<glsl::UpstreamVertex> corners;
        for (std::size_t corner = 0; corner < ids.size(); ++corner) {
            const Result<std::size_t> invocation = trace(made, corner, whole_invocation(made, ids[corner]));
            if (!invocation)
                return invocation.failure();
            corners.push_back({*invocation, stage == scene::Stage::geometry
                                                ? std::optional(static_cast<int>(ids[corner].z))
                                                : std::nullopt});
        }
        return corners;
    }

private:
    Result<std::size_t> trace(const PrimitiveRef& made, std::size_t corner, render::InvocationId id) {
        const auto [entry, is_new] =
            known_.try_emplace({made.stage_index, id.x, id.y, id.z, id.w}, pipeline_.invocations.size());
        if (!is_new)
            return entry->second;
        StageInvocation invocation(shape_, *made.part, made.stage_index, id);
        Result<glsl::Trace> steps = record_trace(invocation);
        if (!steps)
            return steps.failure();
        pipeline_.invocations.push_back(
            {invocation_name(invocation.stage, numbered(made, corner)), std::move(*steps)});
        if (made.stage_index == 0)
            return entry->second;
        auto upstream = trace_corners(made.input_of(id));
        if (!upstream)
            return upstream.failure();
        pipeline_.invocations[entry->second].upstream = std::move(*upstream);
        return entry->second;
    }

    const PostTransformMesh& shape_;
    glsl::PipelineTrace& pipeline_;
    std::map<std::tuple<std::size_t, float, float, float, float>, std::size_t> known_;
};

} // namespace

Result<std::vector<InvocationListing>> list_invocations(const PostTransformMesh& shape,
                                                        const PrimitiveRef& drawn, scene::Stage stage,
                                                        bool wants_traces) {
    PrimitiveRef made = drawn;
    while (made.stage_output().stage != stage)
        made = made.input_of(made.corner_invocations()[0]);
    // One invocation of a geometry shader makes all the corners, and its listing has each vertex that it
    // emits.
    const bool is_geometry = stage == scene::Stage::geometry;
    const std::vector<render::InvocationId> ids = made.corner_invocations();
    std::vector<InvocationListing> listed;
    for (std::size_t corner = 0; corner < (is_geometry ? 1 : ids.size()); ++corner) {
        StageInvocation invocation(shape, *made.part, made.stage_index, whole_invocation(made, ids[corner]));
        Result<Recording> recording = record_listing(invocation, wants_traces || is_geometry);
        if (!recording)
            return recording.failure();
        if (const std::optional<glsl::Trace>& trace = recording->trace; is_geometry && trace) {
            const auto emitted =
                std::ranges::count_if(made.stage_output().invocations, [&](render::InvocationId id) {
                    return id.x == ids[0].x && id.y == ids[0].y;
                });
            glsl::annotate_emitted_vertices(*trace, static_cast<int>(emitted), recording->listing);
        }
        InvocationListing& run = listed.emplace_back(numbered(made, corner));
        run.listing = std::move(recording->listing);
        if (wants_traces)
            run.trace = std::move(recording->trace);
    }
    return listed;
}

Result<std::vector<glsl::UpstreamVertex>>
trace_upstream(const PostTransformMesh& shape, const PrimitiveRef& made, glsl::PipelineTrace& pipeline) {
    return UpstreamTracer(shape, pipeline).trace_corners(made);
}

} // namespace glibview::debug
