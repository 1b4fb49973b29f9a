#include "cli/open_scene.hpp"

#include "engine/catch_up.hpp"
#include "load/settings.hpp"
#include "output/is_written_by.hpp"

#include <fmt/format.h>

namespace glibview {
namespace {

Location place_of_failure(const OpenScene& open) {
    const EngineClient::Loss loss = open.engine.loss();
    return loss == EngineClient::Loss::none || loss == EngineClient::Loss::interruption
               ? Location()
               : Location{open.summary.scene.source};
}

void refuse(OpenScene& open, ExitCode status, std::string message) {
    open.status = status;
    open.diagnostics.error(place_of_failure(open), std::move(message));
}

Frame requested_frame(const Scene& scene, const SceneOptions& options) {
    Frame frame{options.size.value_or(scene.window_size), options.samples.value_or(1),
                options.seconds.value_or(0)};
    frame.mouse = options.mouse.value_or(glm::vec2(frame.size) / 2.F);
    frame.view.axes = options.axes;
    return frame;
}

} // namespace

OpenScene open_scene(EngineClient& engine, const Path& path, const SceneOptions& options) {
    auto reading = engine.ask(engine::ReadScene{.path = path, .options = options.load, .afresh = true});
    OpenScene open{engine, reading && reading->summary ? std::move(*reading->summary) : empty_summary(path)};
    open.diagnostics = open.summary.diagnostics;
    open.frame = requested_frame(open.summary.scene, options);
    auto prepared = reading ? engine.ask(engine::PrepareScene{.forgets_others = true}) : reading.failure();
    if (!prepared) {
        const bool lacks_opengl = reading && engine.loss() == EngineClient::Loss::none;
        refuse(open, lacks_opengl ? ExitCode::no_opengl : ExitCode::errors, prepared.error());
        return open;
    }
    open.prepared = std::move(*prepared);
    open.diagnostics = open.prepared.diagnostics;

    // With errors, a uniform may be missing only because its file is.
    if (open.diagnostics.has_errors())
        open.status = ExitCode::errors;
    else if (auto values = parse_settings(open.summary, options.load.settings))
        open.frame.values = std::move(*values);
    else
        refuse(open, ExitCode::usage, values.error());
    return open;
}

Result<engine::TextureStep> catch_up(OpenScene& open) {
    const Result<int> frames = engine::count_earlier_frames(open.summary.scene, open.frame.seconds);
    if (!frames)
        return frames.failure();
    for (int number = 0; number < *frames; ++number) {
        if (const auto drawn = open.engine.ask(engine::earlier_frame(open.shot(), number)); !drawn)
            return drawn.failure();
    }
    return *frames > 0 ? engine::TextureStep::advance : engine::TextureStep::keep;
}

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
    if (open.status != ExitCode::success)
        return open.status;
    if (strict && open.diagnostics.count(Severity::warning) > 0)
        return ExitCode::errors;

    return ExitCode::success;
}

ExitCode fail(const OpenScene& open, const Failure& failure) {
    const Location where = failure.where.file ? failure.where : place_of_failure(open);
    write_text(stderr, to_string(Diagnostic{Severity::error, where, failure.message}));
    return ExitCode::errors;
}

} // namespace glibview
