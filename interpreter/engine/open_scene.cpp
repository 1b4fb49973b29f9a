#include "engine/open_scene.hpp"

#include "engine/catch_up.hpp"
#include "load/controls/preset_values.hpp"
#include "load/controls/settings.hpp"

namespace glibview::engine {
namespace {

void fail_to_open(OpenScene& open, OpenStatus status, const Code& code, const Failure& failure) {
    open.status = status;
    open.diagnostics.add(as_error(failure, code, failure_location(open)));
}

render::FrameParams requested_frame(const scene::Scene& scene, const SceneOptions& options) {
    render::FrameParams frame{options.size.value_or(scene.window_size), options.samples.value_or(1),
                              options.seconds.value_or(0)};
    frame.mouse_pixels = options.mouse.value_or(glm::vec2(frame.size) / 2.F);
    if (options.mouse)
        frame.drag = render::drag_from(*options.mouse, frame.size);
    frame.view.axes = options.axes;
    return frame;
}

/// Applies --preset and --set. Where both give a value, --set wins.
Status apply_preset_and_settings(OpenScene& open, const SceneOptions& options) {
    auto values = load::parse_settings(open.summary, options.load.settings);
    if (!values)
        return values.failure();
    open.frame.values = std::move(*values);
    if (!options.load.preset)
        return {};
    const auto preset = load::chosen_preset(open.summary, *options.load.preset);
    if (!preset)
        return Failure{"--preset: " + preset.error()};
    open.frame.values.merge(load::preset_values(open.summary, **preset, open.diagnostics));
    open.frame.view = load::preset_view(open.summary, **preset, options.axes);
    open.frame.seconds = options.seconds.value_or((*preset)->seconds.value_or(0));
    return {};
}

/// Compiles the scene that has been loaded, unless the load has failed.
Result<engine::CompileResult> compile_after(const Result<engine::LoadProgress>& load, OpenScene& open) {
    return load ? open.engine.ask(engine::CompileScene{.drops_other_scenes = true, .first_frame = open.frame})
                : load.failure();
}

} // namespace

Location failure_location(const OpenScene& open) {
    const bool is_scene_to_blame =
        open.engine.failure() && !open.engine.has_failed_with(engine::EngineFailure::Kind::interruption);
    return is_scene_to_blame ? Location{open.summary.scene.source} : Location();
}

OpenScene open_scene(BlockingClient& engine, const Path& path, const SceneOptions& options) {
    const engine::LoadScene load_request{
        .path = path, .options = options.load, .bypass_cache = true, .sandbox = options.sandbox};
    auto loaded = engine.ask(load_request);
    OpenScene open{engine,
                   loaded && loaded->summary ? std::move(*loaded->summary) : load::empty_summary(path)};
    open.load_request = load_request;
    open.diagnostics = open.summary.diagnostics;
    open.frame = requested_frame(open.summary.scene, options);
    auto compiled = compile_after(loaded, open);
    if (!compiled) {
        const bool lacks_opengl = loaded && !engine.failure();
        fail_to_open(open, lacks_opengl ? OpenStatus::no_opengl : OpenStatus::errors, "no-opengl"_code,
                     compiled.failure());
        return open;
    }
    open.compiled = std::move(*compiled);
    if (auto replaced = std::exchange(open.compiled.summary, std::nullopt))
        open.summary = std::move(*replaced);
    open.diagnostics = open.compiled.diagnostics;

    // With errors, a uniform may be missing only because its file is.
    if (open.diagnostics.has_errors())
        open.status = OpenStatus::errors;
    else if (const Status applied = apply_preset_and_settings(open, options); !applied)
        fail_to_open(open, OpenStatus::wrong_options, "bad-option"_code, applied.failure());
    if (options.auto_frames_camera)
        auto_frame_camera(open);
    return open;
}

bool reopen_scene(OpenScene& open) {
    open.engine.restart();
    const auto compiled = compile_after(open.engine.ask(open.load_request), open);
    if (!compiled)
        return false;
    open.compiled.id = compiled->id;
    const Result<engine::RenderTargetStep> step = catch_up(open);
    return step && open.engine.ask(engine::DrawFrame{
                       .frame_request = open.frame_request(), .step = *step, .returns_image = false});
}

Result<engine::RenderTargetStep> catch_up(OpenScene& open) {
    const Result<int> frames = engine::count_earlier_frames(open.summary.scene, open.frame.seconds);
    if (!frames)
        return frames.failure();
    for (int number = 0; number < *frames; ++number) {
        if (const auto drawn = open.engine.ask(engine::earlier_frame(open.frame_request(), number)); !drawn)
            return drawn.failure();
    }
    return *frames > 0 ? engine::RenderTargetStep::advance : engine::RenderTargetStep::keep;
}

} // namespace glibview::engine
