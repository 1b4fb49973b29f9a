#include "cli/probe_command.hpp"

#include "cli/probe/report.hpp"
#include "cli/scene_errors.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace glibview::cli {

Result<scene::Stage> parse_stage(std::string_view text) {
    for (const scene::Stage stage : debug::stages_last_first) {
        if (text == stage_words[stage])
            return stage;
    }
    return Failure{fmt::format("'{}' is not one of {}", text, fmt::join(stage_words.items, ", "))};
}

ExitCode run_probe(const ProbeOptions& options) {
    engine::BlockingClient engine;
    engine.limit_each_request(options.timeout_seconds);
    engine::OpenScene open = engine::open_scene(engine, options.scene, options.common);
    if (const ExitCode status = report_open_status(open, options.strict); status != ExitCode::success)
        return status;

    const scene::Scene& scene = open.summary.scene;
    const auto surface = options.unit ? debug::surface_on_unit(scene, *options.unit) : debug::Surface();
    if (!surface)
        return fail(ExitCode::usage, "--unit: " + surface.error());
    const debug::ProbeRequest request{glm::floor(options.at), *surface, true, options.discarded,
                                      options.stage};
    if (const Status inside =
            debug::check_inside(request.pixel, open.compiled.surface_size(open.frame, *surface));
        !inside)
        return fail(ExitCode::usage, "--at: " + inside.error());
    const Result<engine::RenderTargetStep> step = engine::catch_up(open);
    const Status drawn = step ? check_loops(open, *step) : step.failure();
    // The listing helps to see why a loop doesn't end, so it is still printed.
    if (!drawn && drawn.failure().code != "endless-loop"_code)
        return fail(open, drawn.failure());
    const auto probed = engine.ask(engine::ProbePixel{open.frame_request(), request});
    if (!probed)
        return fail(open, probed.failure());
    engine.shut_down();

    const debug::Probe& probe = probed->probe;
    write_text(stdout, options.json ? probe_json(scene, request, probe)
                                    : probe_text(scene, request, probe, wants_color(stdout)));
    Diagnostics diagnostics;
    if (!drawn)
        diagnostics.add(as_error(drawn.failure(), "endless-loop"_code));
    if (probe.problem)
        diagnostics.add(*probe.problem);
    if (!probe.draw && !options.discarded && open.compiled.has_discard)
        diagnostics.note("inspector"_code, {}, "if a shader discarded this pixel, --discarded shows why");
    print_diagnostics(diagnostics);
    const bool failed =
        diagnostics.has_errors() || (options.strict && diagnostics.count(Severity::warning) > 0);
    return failed ? ExitCode::errors : ExitCode::success;
}

} // namespace glibview::cli
