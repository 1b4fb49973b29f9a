#include "engine/opening.hpp"

#include "engine/catch_up.hpp"
#include "engine/framing.hpp"
#include "load/preset_values.hpp"
#include "load/settings.hpp"

namespace glibview {
namespace {

void refuse(OpenScene& open, Opening status, const Code& code, const Failure& failure) {
    open.status = status;
    open.diagnostics.add(as_error(failure, code, place_of_failure(open)));
}

Frame requested_frame(const Scene& scene, const SceneOptions& options) {
    Frame frame{options.size.value_or(scene.window_size), options.samples.value_or(1),
                options.seconds.value_or(0)};
    frame.mouse = options.mouse.value_or(glm::vec2(frame.size) / 2.F);
    if (options.mouse)
        frame.drag = drag_from(*options.mouse, frame.size);
    frame.view.axes = options.axes;
    return frame;
}

/// The options win over the preset.
Status take_preset_and_settings(OpenScene& open, const SceneOptions& options) {
    auto values = parse_settings(open.summary, options.load.settings);
    if (!values)
        return values.failure();
    open.frame.values = std::move(*values);
    if (!options.load.preset)
        return {};
    const auto preset = chosen_preset(open.summary, *options.load.preset);
    if (!preset)
        return Failure{"--preset: " + preset.error()};
    open.frame.values.merge(preset_values(open.summary, **preset, open.diagnostics));
    open.frame.view = preset_view(open.summary, **preset, options.axes);
    open.frame.seconds = options.seconds.value_or((*preset)->seconds.value_or(0));
    return {};
}

} // namespace

Location place_of_failure(const OpenScene& open) {
    const EngineClient::Loss loss = open.engine.loss();
    return loss == EngineClient::Loss::none || loss == EngineClient::Loss::interruption
               ? Location()
               : Location{open.summary.scene.source};
}

OpenScene open_scene(EngineClient& engine, const Path& path, const SceneOptions& options) {
    const engine::ReadScene read{
        .path = path, .options = options.load, .afresh = true, .confinement = options.confinement};
    auto reading = engine.ask(read);
    OpenScene open{engine, reading && reading->summary ? std::move(*reading->summary) : empty_summary(path)};
    open.read_by = read;
    open.diagnostics = open.summary.diagnostics;
    open.frame = requested_frame(open.summary.scene, options);
    auto prepared = reading
                        ? engine.ask(engine::PrepareScene{.forgets_others = true, .first_frame = open.frame})
                        : reading.failure();
    if (!prepared) {
        const bool lacks_opengl = reading && engine.loss() == EngineClient::Loss::none;
        refuse(open, lacks_opengl ? Opening::no_opengl : Opening::errors, "no-opengl"_code,
               prepared.failure());
        return open;
    }
    open.prepared = std::move(*prepared);
    if (auto replaced = std::exchange(open.prepared.summary, std::nullopt))
        open.summary = std::move(*replaced);
    open.diagnostics = open.prepared.diagnostics;

    // With errors, a uniform may be missing only because its file is.
    if (open.diagnostics.has_errors())
        open.status = Opening::errors;
    else if (const Status taken = take_preset_and_settings(open, options); !taken)
        refuse(open, Opening::wrong_options, "bad-option"_code, taken.failure());
    if (options.frames_if_astray)
        frame_if_astray(open);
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

} // namespace glibview
