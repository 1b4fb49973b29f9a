#include "debug/checks/hazard_record.hpp"

#include "debug/explain/invocation_traces.hpp"
#include "debug/inspect/debug_values.hpp"
#include "debug/inspect/vertex_values.hpp"
#include "glsl/instrument/hazard_taps.hpp"
#include "glsl/semantics/fragment_outputs.hpp"

#include <fmt/format.h>

namespace glibview::debug {
namespace {

/// Reads the first faults of many invocations, each as glsl::first_fault_variable describes.
glsl::HazardRecord summarise_faults(std::span<const glm::vec4> first_faults, std::string_view one,
                                    std::string_view many) {
    std::vector<glm::vec3> values;
    for (const glm::vec4& fault : first_faults) {
        if (first_bits(fault) == 1)
            values.emplace_back(fault.y, fault.z, fault.w);
    }
    if (values.empty())
        return {};
    return {values[values.size() / 2],
            fmt::format(" at {} {}", values.size(), values.size() == 1 ? one : many)};
}

} // namespace

RecordedHazard record_hazard(Inspector& inspector, const render::FrameParams& frame, std::size_t program,
                             scene::Stage stage, int position) {
    const load::LoadedScene& loaded = *inspector.gpu().loaded;
    const auto has_hazard = [&](std::size_t draw) {
        return loaded.shaders[loaded.scene.draws[draw].program] == loaded.shaders[program];
    };
    const auto first_draw = static_cast<std::size_t>(
        std::ranges::find(loaded.scene.draws, program, &scene::Draw::program) - loaded.scene.draws.begin());
    if (first_draw == loaded.scene.draws.size())
        return {};
    const auto recorder_for = [&](std::size_t draw) -> const Result<InstrumentedProgram>& {
        const auto& recorder =
            inspector.instrumented.find(inspector.gpu(), draw, {glsl::InstrumentMode::first_fault, stage});
        if (recorder)
            glUniform2i(recorder->location(glsl::selected_hazards_uniform), position, position + 1);
        return recorder;
    };

    const Surface surface = surface_of(loaded.scene, first_draw);
    if (stage != scene::Stage::fragment) {
        std::vector<glm::vec4> faults;
        const auto read_draw = [&](std::size_t draw, const render::DrawTarget& target) {
            if (!has_hazard(draw) || !recorder_for(draw))
                return;
            if (const auto values =
                    values_at_invocations({inspector, frame, draw, target}, *recorder_for(draw), stage))
                faults.insert(faults.end(), values->begin(), values->end());
        };
        const Status replayed = inspector.replay.run(frame, {.surface = surface, .draw = read_draw});
        return {replayed ? summarise_faults(faults, "vertex", "vertices") : glsl::HazardRecord()};
    }
    const auto faults =
        draw_debug_values(inspector, frame, surface, has_hazard,
                          [&](std::size_t draw, const render::DrawTarget& target) -> Status {
                              const auto& recorder = recorder_for(draw);
                              if (!recorder)
                                  return recorder.failure();
                              inspector.replay.draw_shape(frame, draw, recorder->program, target);
                              return {};
                          });
    if (!faults)
        return {};
    RecordedHazard recorded{summarise_faults(*faults, "pixel", "pixels")};
    if (!surface && recorded.record.values) {
        recorded.pixels.size = frame.size;
        for (const glm::vec4& fault : *faults)
            recorded.pixels.is_set.push_back(first_bits(fault) == 1 ? 1 : 0);
    }
    return recorded;
}

void blame_non_finite_origin(Inspector& inspector, const render::FrameParams& frame, glm::ivec2 pixel,
                             Diagnostic& diagnostic) {
    const auto probe = probe_pixel(inspector, frame, {.pixel = pixel, .records_values = false});
    if (!probe || !probe->draw)
        return;
    const std::size_t draw = *probe->draw;
    std::optional<glsl::ValueOrigin> origin;
    const Status replayed = inspector.replay.run_to_draw(frame, draw, [&](const render::DrawTarget& target) {
        const DrawReplayContext context{inspector, frame, draw, target};
        const auto shape = capture_stage_outputs(inspector, frame, draw, target);
        origin = search_deeply(context, [&] {
            const std::vector<glsl::InvocationTrace> traces =
                trace_fragments(context, shape ? &*shape : nullptr, std::array{pixel}, false);
            const glsl::Index output = glsl::fragment_outputs(*traces[0].shader).first;
            if (const Location written = glsl::last_write(traces[0], output); written.file)
                diagnostic.where = written;
            return glsl::find_origin(traces, output, glsl::xyzw_components, glsl::BadValueKind::not_finite);
        });
    });
    if (!replayed || !origin || origin->where.line() == 0)
        return;
    const Location written = std::exchange(diagnostic.where, origin->where);
    if (written.file != origin->where.file || written.line() != origin->where.line())
        diagnostic.related.push_back({written, "the colour is written here"});
    diagnostic.message += fmt::format(". It starts here, where {}{}{}", origin->cause,
                                      origin->advice.empty() ? "" : "; ", origin->advice);
}

} // namespace glibview::debug
