#include "cli/open_scene.hpp"

#include "base/limits.hpp"
#include "engine/explaining.hpp"
#include "output/is_written_by.hpp"

#include <fmt/format.h>

namespace glibview {

Status check_inputs_are_spared(const Path& output, const SceneSummary& summary) {
    for (const auto& [input, stamp] : summary.dependencies) {
        if (stamp.exists && is_written_by(output, input))
            return Failure{fmt::format("'{}' would replace '{}', which the scene reads; give -o another name",
                                       to_utf8(output), to_utf8(input))};
    }
    return {};
}

ExitCode report_opening(const OpenScene& open, bool strict) {
    print_diagnostics(open.diagnostics);
    switch (open.status) {
    case Opening::errors: return ExitCode::errors;
    case Opening::wrong_options: return ExitCode::usage;
    case Opening::no_opengl: return ExitCode::no_opengl;
    case Opening::sound: break;
    }
    return strict && open.diagnostics.count(Severity::warning) > 0 ? ExitCode::errors : ExitCode::success;
}

ExitCode fail(const OpenScene& open, const Failure& failure) {
    write_text(stderr, to_string(as_error(failure, "driver-error"_code, place_of_failure(open))));
    record_printed_code(failure.code, Severity::error);
    print_diagnostics(explain_loss(open));
    return ExitCode::errors;
}

Status check_loops(OpenScene& open, engine::TextureStep step) {
    if (!open.prepared.has_guarded_loops && step == engine::TextureStep::keep)
        return {};
    const auto drawn =
        open.engine.ask(engine::DrawFrame{.shot = open.shot(), .step = step, .returns_image = false});
    return drawn ? Status() : drawn.failure();
}

ExitCode report_reasons(OpenScene& open, bool looks_empty, bool strict) {
    // The picture has been written, and there may be no --timeout, so the search needs a limit of its own. It
    // draws the frame again many times.
    constexpr double frames_in_a_search = 20;
    open.engine.limit_from_now(limits::explaining_seconds +
                               frames_in_a_search * open.engine.slowest_answer_seconds());
    const Diagnostics reasons = explain_frame(open, looks_empty);
    print_diagnostics(reasons);
    return strict && reasons.count(Severity::warning) > 0 ? ExitCode::errors : ExitCode::success;
}

} // namespace glibview
