#include "render/inspect/followed_shape.hpp"

#include "base/limits.hpp"
#include "render/feed_uniforms.hpp"

#include <fmt/format.h>

#include <cstring>

namespace glibview {
namespace {

Projected project(const StageRun& last) {
    const std::vector<std::uint32_t> words = read_words(last.records);
    const auto words_per_record = std::size_t{4} * last.texels;
    Projected projected{std::vector<glm::vec4>(words.size() / words_per_record),
                        without_adjacency(last.made)};
    for (std::size_t i = 0; i < projected.positions.size(); ++i)
        std::memcpy(&projected.positions[i].x, &words[i * words_per_record + glsl::record_word::position],
                    sizeof(glm::vec4));
    return projected;
}

/// Reads the whole trace record of each invocation, one page at a time.
std::vector<std::vector<std::uint32_t>> read_records(const FollowedShape& shape, const Made& made,
                                                     const InstrumentedProgram& tracer,
                                                     std::span<const Job> invocation_ids) {
    std::vector<std::vector<std::uint32_t>> records(invocation_ids.size());
    for (std::size_t page = 0; page * glsl::page_words < tracer.plan->words; ++page) {
        tracer.set(glsl::page_uniform, static_cast<int>(page));
        const std::vector<std::uint32_t> debug_words =
            ask_run(shape, *made.part, made.run, tracer, invocation_ids);
        for (std::size_t i = 0; i < debug_words.size(); ++i)
            records[i / glsl::page_words].push_back(debug_words[i]);
    }
    return records;
}

ListedRun list_geometry_invocation(const FollowedShape& shape, const Made& made,
                                   const InstrumentedProgram& tracer) {
    const Job corner = made.jobs()[0];
    std::vector<Job> invocation_ids{{corner.x, corner.y, -1, corner.w}};
    std::ranges::copy_if(made.stage().jobs, std::back_inserter(invocation_ids), [&](Job invocation_id) {
        return invocation_id.x == corner.x && invocation_id.y == corner.y;
    });
    auto records = read_records(shape, made, tracer, invocation_ids);
    ListedRun listed{static_cast<std::size_t>(corner.x), static_cast<std::size_t>(corner.y),
                     glsl::make_listing(*tracer.plan, records[0])};
    std::ranges::fill(records[0], 0);
    for (std::size_t i = 1; i < records.size(); ++i)
        glsl::list_emitted(*tracer.plan, static_cast<int>(i) - 1, records[i - 1], records[i], listed.listing);
    return listed;
}

} // namespace

std::vector<Job> Made::jobs() const {
    const Assembly& made = stage().made;
    std::vector<Job> corners(made.corners);
    for (std::size_t i = 0; i < corners.size(); ++i)
        corners[i] = stage().job(made.indices[primitive * made.corners + i]);
    return corners;
}

Result<FollowedShape> follow_shape(Inspector& inspector, const Frame& frame, std::size_t draw,
                                   const Target& target) {
    const GpuScene& gpu = *inspector.gpu;
    const Draw& drawn = gpu.loaded->scene.draws[draw];
    const Mesh& mesh = *gpu.loaded->meshes[draw];
    const std::size_t parts = std::max<std::size_t>(mesh.parts.size(), 1) * drawn.state.instances;
    if (parts > limits::followed_parts || parts * mesh.vertex_count() > limits::followed_vertices)
        return Failure{fmt::format(
            "this shape is too large to inspect: the limits are {} vertices, and {} parts or instances",
            limits::followed_vertices, limits::followed_parts)};
    const auto& recorders = inspector.instrumented.find(gpu, draw, glsl::Purpose::outline, Stage::vertex);
    if (!recorders)
        return recorders.failure();

    FollowedShape shape{&inspector, draw, viewport_for(*gpu.loaded, drawn, target)};
    Status status;
    for_each_part(gpu, frame, draw, target, true, [&](const DrawInputs& inputs, const MeshPart* part) {
        auto runs = status ? record_stages(gpu, draw, recorders->program, inputs,
                                           primitives_of(mesh, part, drawn.state.patch_vertices))
                           : status.failure();
        if (!runs) {
            status = runs.failure();
            return;
        }
        Projected projected = project(runs->back());
        shape.parts.push_back({inputs, std::move(*runs), std::move(projected)});
    });
    return status ? Result(std::move(shape)) : status.failure();
}

std::optional<Made> primitive_at(const FollowedShape& shape, glm::ivec2 pixel, float depth) {
    std::optional<Made> made;
    std::optional<Hit> best;
    for (const FollowedPart& part : shape.parts) {
        const auto hit = find_primitive(part.projected, glm::dvec2(pixel - shape.viewport.corner) + 0.5,
                                        shape.viewport.size, depth);
        if (hit && (!best || hit->is_better_than(*best))) {
            best = hit;
            made = {&part, part.runs.size() - 1, hit->primitive};
        }
    }
    return made;
}

std::vector<std::uint32_t> ask_run(const FollowedShape& shape, const FollowedPart& part,
                                   std::size_t stage_index, const InstrumentedProgram& instrumented,
                                   std::span<const Job> invocation_ids) {
    const GpuScene& gpu = *shape.inspector->gpu;
    auto debug_words = ask_stage(gpu, shape.draw, instrumented.program, part.inputs,
                                 stage_index > 0 ? &part.runs[stage_index - 1] : nullptr, invocation_ids);
    release_comparers(gpu);
    return debug_words;
}

Result<std::vector<ListedRun>> list_runs(const FollowedShape& shape, glm::ivec2 pixel, float depth,
                                         Stage stage) {
    const std::optional<Made> drawn = primitive_at(shape, pixel, depth);
    if (!drawn)
        return Failure{"the primitive that made this fragment can't be found"};
    Made made = *drawn;
    while (made.stage().stage != stage)
        made = made.taken_by(made.jobs()[0]);
    const auto& tracer =
        shape.inspector->instrumented.find(*shape.inspector->gpu, shape.draw, glsl::Purpose::trace, stage);
    if (!tracer)
        return tracer.failure();
    if (stage == Stage::geometry)
        return std::vector{list_geometry_invocation(shape, made, *tracer)};

    std::vector<ListedRun> listed;
    for (const Job& invocation_id : made.jobs()) {
        ListedRun run{.listing =
                          glsl::make_listing(*tracer->plan, read_records(shape, made, *tracer,
                                                                         std::span(&invocation_id, 1))[0])};
        run.primitive = stage == Stage::vertex ? made.primitive : static_cast<std::size_t>(invocation_id.x);
        run.number = stage == Stage::vertex ? static_cast<std::size_t>(invocation_id.x) : listed.size();
        listed.push_back(std::move(run));
    }
    return listed;
}

} // namespace glibview
