#include "cli/probe_command.hpp"

#include "base/text.hpp"
#include "cli/probe/report.hpp"
#include "cli/scene_errors.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace glibview::cli {
namespace {

/// A compute shader is probed at an invocation, and any other at a pixel.
Status check_place(const ProbeOptions& options) {
    if (options.stage == scene::Stage::compute)
        return options.invocation ? Status()
                                  : Failure{"--stage compute needs --invocation, such as --invocation 0,0,0"};
    if (options.invocation || options.dispatch)
        return Failure{"--invocation and --dispatch need --stage compute"};
    return options.at ? Status() : Failure{"--at is required; see 'glibview --help'"};
}

void note_cut_traces(const debug::Probe& probe, Diagnostics& diagnostics) {
    const auto note = [&](const std::optional<glsl::Trace>& trace) {
        if (const std::optional<TraceCut> cut = trace ? cut_of(*trace) : std::nullopt)
            diagnostics.note(
                "inspector"_code, cut->where,
                fmt::format("the trace stops here, after {} steps, but the shader runs on", cut->steps));
    };
    note(probe.trace);
    for (const debug::InvocationListing& run : probe.invocations)
        note(run.trace);
}

} // namespace

Result<scene::Stage> parse_stage(std::string_view text) {
    for (const scene::Stage stage : scene::all_stages) {
        if (text == stage_words[stage])
            return stage;
    }
    return Failure{fmt::format("'{}' is not one of {}", text, fmt::join(stage_words.items, ", "))};
}

Result<glm::ivec3> parse_invocation(std::string_view text) {
    const std::vector<std::string_view> numbers = split(text, ",");
    glm::ivec3 id(0);
    bool is_valid = !numbers.empty() && numbers.size() <= 3;
    for (int axis = 0; is_valid && axis < std::ssize(numbers); ++axis) {
        const double number = parse_number(trimmed(numbers[axis])).value_or(-1);
        is_valid = number >= 0 && number <= std::numeric_limits<int>::max() && number == std::floor(number);
        id[axis] = is_valid ? static_cast<int>(number) : 0;
    }
    return is_valid ? Result(id)
                    : Failure{fmt::format("'{}' is not three whole numbers from 0, such as 3,0,0", text)};
}

ExitCode run_probe(const ProbeOptions& options) {
    if (const Status placed = check_place(options); !placed)
        return fail(ExitCode::usage, placed.error());
    engine::BlockingClient engine;
    engine.limit_each_request(options.timeout_seconds);
    engine::OpenScene open = engine::open_scene(engine, options.scene, options.common);
    if (const ExitCode status = report_open_status(open, options.strict); status != ExitCode::success)
        return status;

    const scene::Scene& scene = open.summary.scene;
    const auto surface = options.unit ? debug::surface_on_unit(scene, *options.unit) : debug::Surface();
    if (!surface)
        return fail(ExitCode::usage, "--unit: " + surface.error());
    const debug::ProbeRequest request{.pixel = glm::floor(options.at.value_or(glm::vec2(0))),
                                      .surface = *surface,
                                      .includes_discarded = options.discarded,
                                      .stage = options.stage,
                                      .records_steps = options.trace,
                                      .invocation = options.invocation.value_or(glm::ivec3(0)),
                                      .dispatch = static_cast<std::size_t>(options.dispatch.value_or(1) - 1)};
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
    write_text(stdout, options.json
                           ? probe_json(scene, request, probe)
                           : probe_text(scene, request, probe, {wants_color(stdout), options.shows_cost}));
    Diagnostics diagnostics;
    if (!drawn)
        diagnostics.add(as_error(drawn.failure(), "endless-loop"_code));
    if (probe.problem)
        diagnostics.add(*probe.problem);
    note_cut_traces(probe, diagnostics);
    if (!probe.draw && !options.invocation && !options.discarded && open.compiled.has_discard)
        diagnostics.note("inspector"_code, {}, "if a shader discarded this pixel, --discarded shows why");
    print_diagnostics(diagnostics);
    const bool failed =
        diagnostics.has_errors() || (options.strict && diagnostics.count(Severity::warning) > 0);
    return failed ? ExitCode::errors : ExitCode::success;
}

} // namespace glibview::cli
