#include "base/limits.hpp"
#include "debug/explain/explain.hpp"
#include "debug/post_transform_mesh.hpp"

#include <set>

namespace glibview::debug {
namespace {

void count_primitives(Inspector& inspector, const render::FrameParams& frame,
                      const render::DrawTarget& target, PipelineStatistics& counts) {
    const auto shape = capture_stage_outputs(inspector, frame, counts.draw, target);
    if (!shape)
        return;
    const auto add = [](PipelineStatistics::Count& count, std::size_t more) {
        count = count.value_or(0) + more;
    };
    for (const PostTransformPart& part : shape->parts) {
        for (const render::StageOutput& run : part.stage_outputs) {
            if (run.stage != scene::Stage::tess_control)
                add(run.stage == scene::Stage::vertex     ? counts.primitives
                    : run.stage == scene::Stage::geometry ? counts.emitted
                                                          : counts.tessellated,
                    run.primitives.count());
        }
        add(counts.in_view, geometry::count_in_view(part.projected));
    }
}

/// Counts the fragments of one surface in one replay, with occlusion queries. Each shape writes its row's
/// number into the stencil buffer, so the stencil shows at the end which shape owns each pixel.
class FragmentCounter {
public:
    FragmentCounter(Inspector& inspector, const render::FrameParams& frame)
        : inspector_(inspector), gpu_(inspector.gpu()), frame_(frame) {}

    void draw(std::size_t index, const render::DrawTarget& target, PipelineStatistics* counts,
              std::size_t row) const {
        const render::BoundProgram& own = *gpu_.draws[index].program;
        inspector_.replay.depth_order.bind();
        if (counts != nullptr) {
            const bool tests = glIsEnabled(GL_DEPTH_TEST) != GL_FALSE;
            glDisable(GL_DEPTH_TEST);
            const std::uint64_t kept = samples_from(index, own, target);
            counts->hidden = counts->fragments = kept;
            if (glsl::can_discard(*gpu_.loaded->shaders[gpu_.loaded->scene.draws[index].program])) {
                const auto& white =
                    inspector_.instrumented.find(gpu_, index, {glsl::InstrumentMode::coverage});
                counts->fragments =
                    white ? std::max(samples_from(index, white->program, target), kept) : kept;
            }
            counts->discarded = counts->fragments.value_or(kept) - kept;
            render::set_enabled(GL_DEPTH_TEST, tests);
        }
        glEnable(GL_STENCIL_TEST);
        glStencilFunc(GL_ALWAYS, counts != nullptr ? static_cast<GLint>(row + 1) : 0, 0xFF);
        glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
        inspector_.replay.draw_shape(frame_, index, own, target);
        glDisable(GL_STENCIL_TEST);
    }

    std::array<std::uint64_t, limits::analysed_draws + 1> pixels_by_stencil(glm::ivec2 size) const {
        std::vector<GLuint> stencils(static_cast<std::size_t>(size.x) * size.y);
        inspector_.replay.depth_order.bind();
        glReadPixels(0, 0, size.x, size.y, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, stencils.data());
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        std::array<std::uint64_t, limits::analysed_draws + 1> pixels{};
        for (const GLuint both : stencils)
            ++pixels[both & 0xFFU];
        return pixels;
    }

private:
    std::uint64_t samples_from(std::size_t index, const render::BoundProgram& program,
                               const render::DrawTarget& target) const {
        const render::GlQuery query = render::GlQuery::create();
        glBeginQuery(GL_SAMPLES_PASSED, query);
        inspector_.replay.draw_shape(frame_, index, program, target);
        glEndQuery(GL_SAMPLES_PASSED);
        GLuint64 samples = 0;
        glGetQueryObjectui64v(query, GL_QUERY_RESULT, &samples);
        return samples;
    }

    Inspector& inspector_;
    const render::GpuScene& gpu_;
    const render::FrameParams& frame_;
};

Status count_on(const Surface& surface, Inspector& inspector, const render::FrameParams& frame,
                std::vector<PipelineStatistics>& rows) {
    const scene::Scene& scene = inspector.gpu().loaded->scene;
    const glm::ivec2 size = surface_size(inspector, frame, surface);
    const bool counts_fragments = inspector.gpu().driver.has.blocking_queries &&
                                  inspector.replay.depth_order.ensure_size(size, frame, surface);
    const FragmentCounter counter(inspector, frame);
    const auto draw = [&](std::size_t index, const render::DrawTarget& target) {
        const auto row = std::ranges::find(rows, index, &PipelineStatistics::draw);
        PipelineStatistics* counts =
            row != rows.end() && surface_of(scene, index) == surface ? &*row : nullptr;
        if (counts != nullptr)
            count_primitives(inspector, frame, target, *counts);
        if (counts_fragments)
            counter.draw(index, target, counts, static_cast<std::size_t>(row - rows.begin()));
    };
    const auto clear = [&](bool all) {
        if (!counts_fragments)
            return;
        inspector.replay.depth_order.bind();
        render::clear_depths();
        if (all)
            glClear(GL_STENCIL_BUFFER_BIT);
    };
    Status ran = inspector.replay.run(
        frame, {surface, std::nullopt, draw, [&](auto /*color*/) { clear(true); }, [&] { clear(false); }});
    if (!ran || !counts_fragments)
        return ran;
    const auto pixels = counter.pixels_by_stencil(size);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        PipelineStatistics& counts = rows[row];
        if (counts.hidden && surface_of(scene, counts.draw) == surface) {
            counts.visible = pixels[row + 1];
            *counts.hidden -= std::min(*counts.hidden, pixels[row + 1]);
        }
    }
    return render::take_driver_error();
}

} // namespace

Result<std::vector<PipelineStatistics>> collect_pipeline_statistics(Inspector& inspector,
                                                                    const render::FrameParams& frame) {
    if (const auto& known = inspector.replay.analysis_of(frame).statistics)
        return *known;
    const render::GpuScene& gpu = inspector.gpu();
    const load::LoadedScene& loaded = *gpu.loaded;
    std::vector<PipelineStatistics> rows;
    std::set<Surface> surfaces;
    for (std::size_t draw = 0; draw < gpu.draws.size() && rows.size() < limits::analysed_draws; ++draw) {
        if (gpu.draws[draw].program == nullptr)
            continue;
        rows.push_back({draw, std::uint64_t{loaded.meshes[draw]->vertex_count()} *
                                  loaded.scene.draws[draw].state.instances});
        surfaces.insert(surface_of(loaded.scene, draw));
    }
    for (const Surface& surface : surfaces) {
        if (const Status counted = count_on(surface, inspector, frame, rows); !counted)
            return counted.failure();
    }
    inspector.replay.analysis_of(frame).statistics = rows;
    return rows;
}

} // namespace glibview::debug
