#include "debug/post_transform_mesh.hpp"

#include "base/limits.hpp"
#include "render/uniforms/bind_uniforms.hpp"

#include <fmt/format.h>

#include <cstring>

namespace glibview::debug {
namespace {

geometry::ClipSpaceMesh project(const render::StageOutput& last) {
    const std::vector<std::uint32_t> words = render::read_back_words(last.records);
    const auto words_per_record = std::size_t{4} * last.texels_per_record;
    geometry::ClipSpaceMesh projected{std::vector<glm::vec4>(words.size() / words_per_record),
                                      geometry::without_adjacency(last.primitives)};
    for (std::size_t i = 0; i < projected.positions.size(); ++i)
        std::memcpy(&projected.positions[i].x, &words[i * words_per_record + glsl::record_word::position],
                    sizeof(glm::vec4));
    return projected;
}

} // namespace

std::vector<render::InvocationId> PrimitiveRef::corner_invocations() const {
    const geometry::PrimitiveList& made = stage_output().primitives;
    std::vector<render::InvocationId> corners(made.vertices_per_primitive);
    for (std::size_t i = 0; i < corners.size(); ++i)
        corners[i] = stage_output().invocation_of(made.indices[primitive * made.vertices_per_primitive + i]);
    return corners;
}

Result<PostTransformMesh> capture_stage_outputs(Inspector& inspector, const render::FrameParams& frame,
                                                std::size_t draw, const render::DrawTarget& target) {
    const render::GpuScene& gpu = inspector.gpu();
    const scene::Draw& drawn = gpu.loaded->scene.draws[draw];
    const geometry::Mesh& mesh = *gpu.loaded->meshes[draw];
    const std::size_t parts = std::max<std::size_t>(mesh.parts.size(), 1) * drawn.state.instances;
    if (parts > limits::captured_mesh_parts || parts * mesh.vertex_count() > limits::captured_vertices)
        return Failure{fmt::format(
            "this shape is too large to inspect: the limits are {} vertices, and {} parts or instances",
            limits::captured_vertices, limits::captured_mesh_parts)};
    const auto& recorders =
        inspector.instrumented.find(gpu, draw, {glsl::InstrumentMode::stage_outputs, scene::Stage::vertex});
    if (!recorders)
        return recorders.failure();

    PostTransformMesh shape{&inspector, draw, render::viewport_for(*gpu.loaded, drawn, target)};
    Status status;
    inspector.replay.rewind();
    render::for_each_part(gpu, frame, draw, target, true,
                          [&](const render::DrawInputs& inputs, const geometry::MeshPart* part) {
                              auto runs =
                                  status ? render::run_emulated_stages(
                                               gpu, draw, recorders->program, inputs,
                                               render::primitives_of(mesh, part, drawn.state.patch_vertices))
                                         : status.failure();
                              if (!runs) {
                                  status = runs.failure();
                                  return;
                              }
                              geometry::ClipSpaceMesh projected = project(runs->back());
                              shape.parts.push_back({inputs, std::move(*runs), std::move(projected)});
                          });
    return status ? Result(std::move(shape)) : status.failure();
}

std::optional<PrimitiveRef> primitive_at(const PostTransformMesh& shape, glm::ivec2 pixel, float depth) {
    std::optional<PrimitiveRef> made;
    std::optional<geometry::PrimitiveHit> best;
    for (const PostTransformPart& part : shape.parts) {
        const auto hit = geometry::pick_primitive(
            part.projected, glm::dvec2(pixel - shape.viewport.corner) + 0.5, shape.viewport.size, depth);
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
                                              std::span<const render::InvocationId> invocation_ids) {
    const render::GpuScene& gpu = shape.inspector->gpu();
    shape.inspector->replay.rewind();
    auto debug_words = render::run_instrumented_stage(
        gpu, shape.draw, instrumented.program, part.inputs,
        stage_index > 0 ? &part.stage_outputs[stage_index - 1] : nullptr, invocation_ids);
    render::unbind_compare_samplers(gpu);
    return debug_words;
}

} // namespace glibview::debug
