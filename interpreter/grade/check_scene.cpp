#include "grade/check_scene.hpp"

#include "debug/inspect/probe_labels.hpp"
#include "engine/explain_frame.hpp"
#include "image/compose.hpp"
#include "load/controls/value_text.hpp"
#include "scene/evaluated_scene.hpp"

#include <algorithm>

namespace glibview::grade {
namespace {

std::vector<CheckedParameter> checked_parameters(const load::SceneSummary& summary,
                                                 const render::FrameParams& frame) {
    const scene::EvaluatedScene evaluated(summary.scene, frame.seconds, frame.values);
    std::vector<CheckedParameter> checked;
    for (std::size_t i = 0; i < summary.controls.size(); ++i) {
        const scene::SceneProgram& program = summary.scene.programs[i];
        for (const load::Control& control : summary.controls[i]) {
            if (!control.parameter)
                continue;
            const scene::Parameter& parameter = program.parameters[*control.parameter];
            const auto set = frame.values.find(control.key);
            const scene::Value value = set != frame.values.end() ? set->second : evaluated.value(parameter);
            const bool declared = control.type.base != glsl::BaseType::unknown;
            checked.push_back({program.label(), parameter.name, declared ? to_string(control.type) : "",
                               parameter.form, value, load::format_value(value, control.type), parameter.min,
                               parameter.max, !parameter.keys.empty(), control.key});
        }
    }
    return checked;
}

Status check_drawing(engine::OpenScene& open, bool with_picture, SceneResult& result) {
    const Result<engine::RenderTargetStep> step = engine::catch_up(open);
    const auto rendered =
        step ? open.engine.ask(engine::RenderFrame{open.frame_request(), *step}) : step.failure();
    if (!rendered)
        return rendered.failure();
    result.looks_empty = rendered->looks_empty;
    result.blank = rendered->picture.is_one_color();
    constexpr int thumbnail_side_pixels = 450;
    if (with_picture)
        result.picture =
            image::jpeg_data_url(image::downsample_to_fit(rendered->picture, thumbnail_side_pixels));
    return {};
}

/// Starts a phase of the check that has its own time limit. If an earlier phase ended the engine by taking
/// too much time or memory, the scene is opened again, so that this phase still runs.
void start_phase(engine::OpenScene& open, const GradingOptions& options) {
    open.engine.limit_from_now(options.timeout_seconds);
    using enum engine::EngineFailure::Kind;
    if ((open.engine.has_failed_with(timeout) || open.engine.has_failed_with(out_of_memory)) &&
        engine::reopen_scene(open))
        open.engine.limit_from_now(options.timeout_seconds);
}

/// Explains an empty or a wrong picture, and counts the shapes. This has its own time limit, so that it never
/// makes a scene fail.
void explain_drawing(engine::OpenScene& open, const GradingOptions& options, SceneResult& result) {
    start_phase(open, options);
    if (result.verdict < Verdict::error) {
        const Diagnostics reasons = engine::explain_frame(open, result.looks_empty);
        result.add_all(reasons);
        result.add_all(engine::check_frame(open, reasons));
    }
    if (!options.counts_shapes)
        return;
    start_phase(open, options);
    const auto counted = open.engine.ask(engine::CountShapes{open.frame_request()});
    if (!counted)
        return;
    const scene::Scene& scene = open.summary.scene;
    for (const debug::PipelineStatistics& counts : *counted) {
        const scene::Draw& draw = scene.draws[counts.draw];
        result.shapes.push_back({draw.where.line(), std::string(debug::command_text(draw)),
                                 scene.programs[draw.program].label(), counts});
    }
}

/// Measures what each control does. The verdict changes only if a loop guard stops a loop at some value.
void check_controls(engine::OpenScene& open, const GradingOptions& options, SceneResult& result) {
    start_phase(open, options);
    const ControlEffects effects = sweep_controls(open, options.timeout_seconds, options.keeps_pictures);
    for (CheckedParameter& parameter : result.parameters) {
        const bool is_control =
            parameter.form != scene::ValueForm::number && parameter.form != scene::ValueForm::list;
        if (const auto measured = effects.by_control.find(parameter.key);
            measured != effects.by_control.end())
            parameter.effect = measured->second;
        else if (is_control && parameter.type.empty())
            parameter.effect.emplace();
    }
    result.add_all(effects.loop_guard_errors);
    if (!effects.completed)
        result.add({effects.completed.error(), {}, "sliders-untried"_code, Severity::note});
}

} // namespace

SceneResult check_scene(engine::BlockingClient& engine, const FoundScene& scene,
                        const GradingOptions& options) {
    engine.limit_from_now(options.timeout_seconds);
    engine::SceneOptions scene_options = options.common;
    if (scene.sandbox)
        scene_options.sandbox = *scene.sandbox;
    scene_options.load.hand_in = scene.hand_in;
    engine::OpenScene open =
        engine::open_scene(engine, scene.hand_in ? scene.instructors_scene : scene.path, scene_options);
    SceneResult result{.scene = scene, .open_status = open.status};
    result.add_all(scene.diagnostics);
    result.add_all(open.diagnostics);
    result.parameters = checked_parameters(open.summary, open.frame);

    const auto add_failure = [&](const Code& code, const Status& status) {
        if (!status)
            result.add(as_error(status.failure(), code));
    };
    const auto is_alive = [&] { return !engine.failure(); };
    if (!options.glsl_folder.empty() && is_alive())
        add_failure("unwritable-file"_code,
                    emit_glsl(open, options.glsl_folder / scene.short_path.parent_path()));
    // The scene is drawn even if it has errors, since the grader wants to see what is left of it.
    if (open.compiled.id != 0 && is_alive())
        add_failure("driver-error"_code, check_drawing(open, options.keeps_pictures, result));

    if (engine.has_failed_with(engine::EngineFailure::Kind::timeout))
        result.verdict = Verdict::timeout;
    if (engine.has_failed_with(engine::EngineFailure::Kind::crash))
        result.verdict = Verdict::crash;
    if (const auto& failure = engine.failure(); failure && !failure->stderr_text.empty())
        result.add({"before the crash, glibview or the driver printed: " + failure->stderr_text,
                    {},
                    "crash"_code,
                    Severity::note});
    result.add_all(engine::find_crash_cause(open));
    if (open.compiled.id != 0 && is_alive())
        explain_drawing(open, options, result);
    if (options.sweeps_controls && result.verdict < Verdict::error)
        check_controls(open, options, result);
    return result;
}

} // namespace glibview::grade
