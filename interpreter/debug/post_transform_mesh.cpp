#include "debug/post_transform_mesh.hpp"

#include "base/limits.hpp"
#include "render/uniforms/bind_uniforms.hpp"

#include <fmt/format.h>

#include <cstring>

namespace glibview {
namespace {

ClipSpaceMesh project(const StageOutput& last) {
    const std::vector<std::uint32_t> words = read_back_words(last.records);
    const auto words_per_record = std::size_t{4} * last.texels_per_record;
    ClipSpaceMesh projected{std::vector<glm::vec4>(words.size() / words_per_record),
                            without_adjacency(last.primitives)};
    for (std::size_t i = 0; i < projected.positions.size(); ++i)
        std::memcpy(&projected.positions[i].x, &words[i * words_per_record + glsl::record_word::position],
                    sizeof(glm::vec4));
    return projected;
}

/// Reads the whole trace record of each invocation, one page at a time.
std::vector<std::vector<std::uint32_t>> read_records(const PostTransformMesh& shape, const PrimitiveRef& made,
                                                     const InstrumentedProgram& tracer,
                                                     std::span<const InvocationId> invocation_ids) {
    std::vector<std::vector<std::uint32_t>> records(invocation_ids.size());
    for (std::size_t page = 0; page * glsl::page_words < tracer.plan->words; ++page) {
        tracer.set(glsl::page_uniform, static_cast<int>(page));
        const std::vector<std::uint32_t> debug_words =
            read_debug_outputs(shape, *made.part, made.stage_index, tracer, invocation_ids);
        for (std::size_t i = 0; i < debug_words.size(); ++i)
            records[i / glsl::page_words].push_back(debug_words[i]);
    }
    return records;
}

InvocationListing list_geometry_invocation(const PostTransformMesh& shape, const PrimitiveRef& made,
                                           const InstrumentedProgram& tracer) {
    const InvocationId corner = made.corner_invocations()[0];
    std::vector<InvocationId> invocation_ids{{corner.x, corner.y, -1, corner.w}};
    std::ranges::copy_if(made.stage_output().invocations, std::back_inserter(invocation_ids),
                         [&](InvocationId invocation_id) {
                             return invocation_id.x == corner.x && invocation_id.y == corner.y;
                         });
    auto records = read_records(shape, made, tracer, invocation_ids);
    InvocationListing listed{static_cast<std::size_t>(corner.x), static_cast<std::size_t>(corner.y),
                             glsl::annotate_source(*tracer.plan, records[0])};
    std::ranges::fill(records[0], 0);
    for (std::size_t i = 1; i < records.size(); ++i)
        glsl::annotate_emitted_vertex(*tracer.plan, static_cast<int>(i) - 1, records[i - 1], records[i],
                                      listed.listing);
    return listed;
}

} // namespace

std::vector<InvocationId> PrimitiveRef::corner_invocations() const {
    const PrimitiveList& made = stage_output().primitives;
    std::vector<InvocationId> corners(made.vertices_per_primitive);
    for (std::size_t i = 0; i < corners.size(); ++i)
        corners[i] = stage_output().invocation_of(made.indices[primitive * made.vertices_per_primitive + i]);
    return corners;
}

Result<PostTransformMesh> capture_stage_outputs(Inspector& inspector, const FrameParams& frame,
                                                std::size_t draw, const DrawTarget& target) {
    const GpuScene& gpu = *inspector.gpu;
    const Draw& drawn = gpu.loaded->scene.draws[draw];
    const Mesh& mesh = *gpu.loaded->meshes[draw];
    const std::size_t parts = std::max<std::size_t>(mesh.parts.size(), 1) * drawn.state.instances;
    if (parts > limits::captured_mesh_parts || parts * mesh.vertex_count() > limits::captured_vertices)
        return Failure{fmt::format(
            "this shape is too large to inspect: the limits are {} vertices, and {} parts or instances",
            limits::captured_vertices, limits::captured_mesh_parts)};
    const auto& recorders =
        inspector.instrumented.find(gpu, draw, glsl::InstrumentMode::outline, Stage::vertex);
    if (!recorders)
        return recorders.failure();

    PostTransformMesh shape{&inspector, draw, viewport_for(*gpu.loaded, drawn, target)};
    Status status;
    for_each_part(gpu, frame, draw, target, true, [&](const DrawInputs& inputs, const MeshPart* part) {
        auto runs = status ? run_emulated_stages(gpu, draw, recorders->program, inputs,
                                                 primitives_of(mesh, part, drawn.state.patch_vertices))
                           : status.failure();
        if (!runs) {
            status = runs.failure();
            return;
        }
        ClipSpaceMesh projected = project(runs->back());
        shape.parts.push_back({inputs, std::move(*runs), std::move(projected)});
    });
    return status ? Result(std::move(shape)) : status.failure();
}

std::optional<PrimitiveRef> primitive_at(const PostTransformMesh& shape, glm::ivec2 pixel, float depth) {
    std::optional<PrimitiveRef> made;
    std::optional<PrimitiveHit> best;
    for (const PostTransformPart& part : shape.parts) {
        const auto hit = pick_primitive(part.projected, glm::dvec2(pixel - shape.viewport.corner) + 0.5,
                                        shape.viewport.size, depth);
        if (hit && (!best || hit->is_better_than(*best))) {
            best = hit;
            made = {&part, part.stage_outputs.size() - 1, hit->primitive};
        }
    }
    return made;
}

std::vector<std::uint32_t> read_debug_outputs(const PostTransformMesh& shape, const PostTransformPart& part,
                                              std::size_t stage_index,
                                              const InstrumentedProgram& instrumented,
                                              std::span<const InvocationId> invocation_ids) {
    const GpuScene& gpu = *shape.inspector->gpu;
    auto debug_words = run_instrumented_stage(
        gpu, shape.draw, instrumented.program, part.inputs,
        stage_index > 0 ? &part.stage_outputs[stage_index - 1] : nullptr, invocation_ids);
    unbind_compare_samplers(gpu);
    return debug_words;
}

Result<std::vector<InvocationListing>> list_invocations(const PostTransformMesh& shape, glm::ivec2 pixel,
                                                        float depth, Stage stage) {
    const std::optional<PrimitiveRef> drawn = primitive_at(shape, pixel, depth);
    if (!drawn)
        return Failure{"the primitive that made this fragment can't be found"};
    PrimitiveRef made = *drawn;
    while (made.stage_output().stage != stage)
        made = made.input_of(made.corner_invocations()[0]);
    const auto& tracer = shape.inspector->instrumented.find(*shape.inspector->gpu, shape.draw,
                                                            glsl::InstrumentMode::trace, stage);
    if (!tracer)
        return tracer.failure();
    if (stage == Stage::geometry)
        return std::vector{list_geometry_invocation(shape, made, *tracer)};

    std::vector<InvocationListing> listed;
    for (const InvocationId& invocation_id : made.corner_invocations()) {
        InvocationListing run{
            .listing = glsl::annotate_source(
                *tracer->plan, read_records(shape, made, *tracer, std::span(&invocation_id, 1))[0])};
        run.primitive = stage == Stage::vertex ? made.primitive : static_cast<std::size_t>(invocation_id.x);
        run.number = stage == Stage::vertex ? static_cast<std::size_t>(invocation_id.x) : listed.size();
        listed.push_back(std::move(run));
    }
    return listed;
}

} // namespace glibview
