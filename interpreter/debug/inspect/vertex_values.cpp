#include "debug/inspect/vertex_values.hpp"

#include "debug/inspect/debug_values.hpp"
#include "render/passes/draw_state.hpp"
#include "render/resources/linked_program.hpp"

#include <algorithm>
#include <cstring>
#include <set>

namespace glibview::debug {
namespace {

/// The weight of each corner of an invocation's input primitive in the vertex that the invocation made.
std::vector<float> weights_for(const render::StageOutput& run, render::InvocationId invocation_id,
                               std::size_t corners) {
    if (run.stage == scene::Stage::tess_evaluation && corners == 3 &&
        std::abs(invocation_id.y + invocation_id.z + invocation_id.w - 1) < 1e-4F)
        return {invocation_id.y, invocation_id.z, invocation_id.w};
    if (run.stage == scene::Stage::tess_evaluation && corners == 4 &&
        run.primitives.vertices_per_primitive == 3)
        return {(1 - invocation_id.y) * (1 - invocation_id.z), invocation_id.y * (1 - invocation_id.z),
                invocation_id.y * invocation_id.z, (1 - invocation_id.y) * invocation_id.z};
    const auto own =
        static_cast<std::size_t>(run.stage == scene::Stage::geometry ? invocation_id.z : invocation_id.y);
    const std::size_t made = run.stage == scene::Stage::geometry       ? run.max_vertices_per_invocation
                             : run.stage == scene::Stage::tess_control ? run.primitives.vertices_per_primitive
                                                                       : 0;
    std::vector<float> weights(corners, made == corners ? 0 : 1 / static_cast<float>(corners));
    if (made == corners)
        weights[own] = 1;
    return weights;
}

std::vector<glm::vec4> carried_on(const std::vector<glm::vec4>& values, const geometry::PrimitiveList& taken,
                                  const render::StageOutput& run) {
    std::vector<glm::vec4> carried(run.invocations.size());
    for (std::size_t i = 0; i < carried.size(); ++i) {
        const std::vector<float> weights = weights_for(run, run.invocations[i], taken.vertices_per_primitive);
        const auto corners =
            std::span(taken.indices)
                .subspan(static_cast<std::size_t>(run.invocations[i].x) * taken.vertices_per_primitive,
                         taken.vertices_per_primitive);
        for (std::size_t corner = 0; corner < corners.size() && first_bits(carried[i]) != glsl::never_ran;
             ++corner) {
            const glm::vec4& value = values[corners[corner]];
            if (weights[corner] != 0)
                carried[i] =
                    first_bits(value) == glsl::never_ran ? value : carried[i] + weights[corner] * value;
        }
    }
    return carried;
}

std::size_t position_of_stage(const PostTransformPart& part, scene::Stage stage) {
    return static_cast<std::size_t>(
        std::ranges::find(part.stage_outputs, stage, &render::StageOutput::stage) -
        part.stage_outputs.begin());
}

std::vector<glm::vec4> values_in(const PostTransformMesh& shape, const PostTransformPart& part,
                                 std::size_t run, const InstrumentedProgram& painter) {
    constexpr std::size_t batch = 1 << 16;
    const render::StageOutput& stage = part.stage_outputs[run];
    std::vector<glm::vec4> values(stage.records.texels / static_cast<std::size_t>(stage.texels_per_record));
    for (std::size_t first = 0; first < values.size(); first += batch) {
        std::vector<render::InvocationId> invocation_ids(std::min(batch, values.size() - first));
        for (std::size_t i = 0; i < invocation_ids.size(); ++i)
            invocation_ids[i] = stage.invocation_of(first + i);
        const std::vector<std::uint32_t> debug_words =
            read_debug_outputs(shape, part, run, painter, invocation_ids);
        for (std::size_t i = 0; i < invocation_ids.size(); ++i)
            std::memcpy(&values[first + i].x, &debug_words[i * debug_output_words], sizeof(glm::vec4));
    }
    return values;
}

void append(geometry::VertexArray& array, glm::vec4 value) {
    array.components = 4;
    array.values.insert(array.values.end(), {value.x, value.y, value.z, value.w});
}

} // namespace

Result<std::vector<VertexValues>> values_at_vertices(const DrawReplayContext& context,
                                                     const InstrumentedProgram& painter, scene::Stage stage) {
    auto shape = capture_stage_outputs(context.inspector, context.frame, context.draw, context.target);
    if (!shape)
        return shape.failure();
    std::vector<VertexValues> parts;
    for (PostTransformPart& part : shape->parts) {
        const std::size_t run = position_of_stage(part, stage);
        std::vector<glm::vec4> values = values_in(*shape, part, run, painter);
        for (std::size_t later = run + 1; later < part.stage_outputs.size(); ++later)
            values = carried_on(values, part.stage_outputs[later - 1].primitives, part.stage_outputs[later]);
        parts.push_back(
            {std::move(part.projected), std::move(values), part.inputs.fixed_function, shape->viewport});
    }
    return parts;
}

Result<std::vector<glm::vec4>> values_at_invocations(const DrawReplayContext& context,
                                                     const InstrumentedProgram& painter, scene::Stage stage) {
    const auto shape = capture_stage_outputs(context.inspector, context.frame, context.draw, context.target);
    if (!shape)
        return shape.failure();
    std::vector<glm::vec4> values;
    for (const PostTransformPart& part : shape->parts)
        std::ranges::copy(values_in(*shape, part, position_of_stage(part, stage), painter),
                          std::back_inserter(values));
    return values;
}

void draw_vertex_values(Inspector& inspector, const render::FrameParams& frame, std::size_t draw,
                        const VertexValues& part, const render::DrawTarget& target) {
    const render::GpuScene& gpu = inspector.gpu();
    if (!inspector.vertex_painter)
        inspector.vertex_painter =
            render::link_internal_program(gpu.driver, "vertex_values.vert", "vertex_values.frag");
    geometry::Mesh mesh;
    for (std::size_t i = 0; i < part.values.size(); ++i) {
        const bool has_value = first_bits(part.values[i]) != glsl::never_ran;
        append(mesh[scene::Attribute::position], part.shape.positions[i]);
        append(mesh[scene::Attribute::color], has_value ? part.values[i] : glm::vec4(0));
        append(mesh[scene::Attribute::tex_coord], {has_value ? 0 : 1, part.fixed.point_size, 0, 0});
    }
    const render::LinkedProgram& painter = *inspector.vertex_painter;
    glUseProgram(painter.name);
    glUniform1ui(glGetUniformLocation(painter.name, "no_value"), glsl::never_ran);
    const render::GpuMesh uploaded = render::upload_mesh(mesh);
    const render::MeshBinding binding(mesh, uploaded, painter.attributes, glm::vec4(0));
    const render::AssemblyBinding primitives(part.shape.primitive_list);
    const float width =
        part.shape.primitive_list.vertices_per_primitive == 2
            ? render::evaluated_scene_for(gpu, frame).line_width(gpu.loaded->scene.draws[draw])
            : 1;
    render::set_viewport(part.viewport);
    render::draw_wide_lines(gpu.driver, width, [&] { primitives.draw(); });
    render::set_viewport(render::viewport_in(*gpu.loaded, target));
}

std::vector<glm::vec4> ArrowField::add(const VertexValues& part) {
    const glm::mat4& projection = part.fixed.projection;
    const glm::mat4 clip_to_eye = glm::inverse(projection);
    const glm::mat3 to_eye = space_ == CoordinateSpace::eye
                                 ? glm::mat3(1)
                                 : glm::transpose(glm::inverse(glm::mat3(part.fixed.model_view)));
    const glm::vec2 half = glm::vec2(part.viewport.size) / 2.F;
    const auto pixel_of = [&](glm::vec4 clip) {
        return glm::vec2(part.viewport.corner) + (glm::vec2(clip) / clip.w + 1.F) * half;
    };
    const float pixels_per_unit =
        half.y * glm::length(glm::vec3(projection[0][1], projection[1][1], projection[2][1]));

    std::vector<glm::vec4> places(part.values.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
        const glm::vec4 clip = part.shape.positions[i];
        places[i] = clip_to_eye * clip;
        const glm::vec3 vector(part.values[i]);
        const float span = clip.w / pixels_per_unit;
        const float length = glm::length(vector);
        const glm::vec3 direction = length > 0 ? glm::normalize(to_eye * vector) : vector;
        const glm::vec2 step = pixel_of(clip + projection * glm::vec4(span * direction, 0)) - pixel_of(clip);
        if (clip.w > 0 && std::abs(clip.z) <= clip.w && geometry::is_finite(glm::vec4(step, length, 0)))
            candidates_.push_back({pixel_of(clip), length * step, length, places[i].z, span});
    }
    return places;
}

std::vector<VectorArrow> ArrowField::visible(std::span<const glm::vec4> places, glm::ivec2 size) const {
    constexpr float steepest_slope = 6; // A vertex on a steeper surface counts as occluded.
    std::vector<VectorArrow> arrows;
    std::set<std::pair<int, int>> cells;
    float longest = 0;
    for (const Candidate& candidate : candidates_) {
        if (candidate.pixel != glm::clamp(candidate.pixel, glm::vec2(0), glm::vec2(size) - 0.5F))
            continue;
        const glm::ivec2 pixel(candidate.pixel);
        const glm::vec4& seen = places[static_cast<std::size_t>(pixel.y) * size.x + pixel.x];
        const bool is_behind = seen.z - candidate.eye_z > steepest_slope * candidate.pixel_span;
        const glm::ivec2 cell(candidate.pixel / spacing_pixels_);
        if (is_behind || !cells.emplace(cell.x, cell.y).second)
            continue;
        arrows.push_back({candidate.pixel, candidate.step});
        longest = std::max(longest, candidate.length);
    }
    for (VectorArrow& arrow : arrows)
        arrow.to = arrow.from + (longest > 0 ? spacing_pixels_ / longest : 0) * arrow.to;
    return arrows;
}

} // namespace glibview::debug
