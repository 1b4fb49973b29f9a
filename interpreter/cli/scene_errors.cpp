#include "cli/scene_errors.hpp"

#include "base/limits.hpp"
#include "engine/explain_frame.hpp"
#include "output/numbered_name.hpp"

#include <fmt/format.h>

namespace glibview::cli {

Status check_output_is_not_an_input(const Path& output, const load::SceneSummary& summary) {
    for (const auto& [input, stamp] : summary.dependencies) {
        if (stamp.exists && output::would_overwrite(output, input))
            return Failure{fmt::format("'{}' would replace '{}', which the scene reads; give -o another name",
                                       to_utf8(output), to_utf8(input))};
    }
    return {};
}

ExitCode report_open_status(const engine::OpenScene& open, bool strict) {
    print_diagnostics(open.diagnostics);
    switch (open.status) {
    case engine::OpenStatus::errors: return ExitCode::errors;
    case engine::OpenStatus::wrong_options: return ExitCode::usage;
    case engine::OpenStatus::no_opengl: return ExitCode::no_opengl;
    case engine::OpenStatus::ok: break;
    }
    return strict && open.diagnostics.count(Severity::warning) > 0 ? ExitCode::errors : ExitCode::success;
}

ExitCode fail(const engine::OpenScene& open, const Failure& failure) {
    write_text(stderr, to_string(as_error(failure, "driver-error"_code, engine::failure_location(open))));
    record_printed_code(failure.code, Severity::error);
    print_diagnostics(engine::find_crash_cause(open));
    return ExitCode::errors;
}

Status check_loops(engine::OpenScene& open, engine::RenderTargetStep step) {
    if (!open.compiled.has_guarded_loops && step == engine::RenderTargetStep::keep)
        return {};
    const auto drawn = open.engine.ask(
        engine::DrawFrame{.frame_request = open.frame_request(), .step = step, .returns_image = false});
    return drawn ? Status() : drawn.failure();
}

ExitCode report_empty_picture(engine::OpenScene& open, bool looks_empty, bool strict) {
    // The picture has been written, and there may be no --timeout, so the search needs a limit of its own. It
    // draws the frame again many times.
    constexpr double frames_in_a_search = 20;
    open.engine.limit_from_now(limits::crash_diagnosis_seconds +
                               frames_in_a_search * open.engine.slowest_answer_seconds());
    const Diagnostics reasons = engine::explain_frame(open, looks_empty);
    print_diagnostics(reasons);
    return strict && reasons.count(Severity::warning) > 0 ? ExitCode::errors : ExitCode::success;
}

} // namespace glibview::cli
