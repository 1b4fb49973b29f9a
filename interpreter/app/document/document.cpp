#include "app/document/document.hpp"

#include "base/command_line.hpp"
#include "load/controls/preset_values.hpp"
#include "load/controls/settings.hpp"
#include "scene/evaluated_scene.hpp"
#include "tuning/presets.hpp"

#include <algorithm>

namespace glibview::app {
namespace {

void apply_preset(Document& document, Diagnostics& warnings) {
    if (!document.preset || document.version->prepared.diagnostics.has_errors())
        return;
    const auto preset =
        load::chosen_preset(document.summary(), *std::exchange(document.preset, std::nullopt));
    if (!preset)
        return warnings.warning("bad-option"_code, {}, "--preset: " + preset.error());
    tuning::apply_initial_preset(document.overrides, **preset, warnings);
    tuning::AnimationClock& clock = document.overrides.clock;
    if ((*preset)->seconds && clock.playing()) { // If --time has paused the clock, its time wins.
        clock.play(false);
        clock.set(*(*preset)->seconds);
    }
}

void apply_settings(Document& document, Diagnostics& warnings) {
    std::erase_if(document.settings, [&](const std::string& setting) {
        const auto values = load::parse_settings(document.summary(), std::span(&setting, 1));
        if (!values) {
            if (has_command_line) // In a page, an edit has only removed a uniform that was exported with a
                                  // value.
                warnings.warning("bad-option"_code, {}, values.error());
            return document.version->prepared.id != 0 && !document.version->prepared.diagnostics.has_errors();
        }
        for (const auto& [key, value] : *values) {
            if (!document.prefers_unsaved || !document.overrides.values().contains(key))
                document.overrides.set_from_option(key, value);
        }
        return true;
    });
}

/// Resets the overrides: for the first version, and when the user's own scene replaces a bundled example.
void reset_overrides(Document& document, ReloadResult& result) {
    tuning::UnsavedValues& unsaved =
        document.unsaved.emplace(document.unsaved_folder, document.summary().path);
    auto restored = unsaved.restore();
    if (!restored)
        result.warnings.warning("not-restored"_code, {},
                                "the unsaved values were not restored: " + restored.error());
    tuning::UserOverrides fresh(restored ? std::move(*restored) : tuning::TunedPrograms());
    fresh.clock = document.overrides.clock;
    document.overrides = std::move(fresh);
    document.overrides.update_scene(document.version->summary);
    if (auto view = std::exchange(document.initial_view, std::nullopt))
        document.overrides.set_initial_view(std::move(*view));
    if (document.is_resumed)
        std::ignore = document.overrides.take_new_steps();
    else
        result.restored = document.overrides.values().size();
}

} // namespace

Document::Document(Host& host, Path file, std::optional<Path> example, const load::LoadOptions& options)
    : live(std::move(file), std::move(example), options, host.start_engine(), host.make_file_watcher()),
      diagnosis(host) {}

render::FrameParams Document::frame() const {
    return {.size = viewport.size,
            .samples = std::clamp(viewport.samples, 1, std::max(version->prepared.driver.max_samples, 1)),
            .seconds = overrides.clock.seconds(),
            .mouse_pixels = viewport.pointer.value_or(glm::vec2(viewport.size) / 2.0F),
            .view = overrides.view,
            .values = overrides.values(),
            .pixel_ratio = viewport.density,
            .drag = viewport.first_press ? render::drag_from(*viewport.first_press, viewport.size)
                                         : viewport.drag};
}

ReloadResult adopt_shown_version(Document& document) {
    ReloadResult result;
    const auto before = std::exchange(document.version, document.live.shown());
    if (document.version == before)
        return result;
    document.picking = {};
    const bool is_another_scene =
        before && before->summary->path.parent_path() != document.summary().path.parent_path();
    if (is_another_scene)
        document.messages.visible.clear();
    if (!before || is_another_scene)
        reset_overrides(document, result);
    else
        document.overrides.update_scene(document.version->summary);
    apply_preset(document, result.warnings);
    apply_settings(document, result.warnings);
    for (const std::string& message : document.scene().messages) {
        if (document.messages.seen.insert(message).second)
            document.messages.visible.push_back(message);
    }
    return result;
}

bool is_animating(const Document& document) {
    return document.version && document.summary().is_animated && document.overrides.clock.playing();
}

void apply_gestures(Document& document) {
    if (const auto picked = document.picking.take();
        picked && *picked && document.overrides.navigation.target == tuning::DragTarget::object)
        document.overrides.view.selected = (*picked)->draw;
    if (!document.picking.is_open()) {
        for (const tuning::Gesture& gesture : std::exchange(document.gestures, {}))
            tuning::apply_gesture(gesture, document.overrides.navigation,
                                  scene::EvaluatedScene(document.scene(), document.overrides.clock.seconds(),
                                                        document.overrides.values())
                                      .camera(),
                                  document.overrides.view);
    }
}

void step_clock(Document& document, int frames) {
    document.overrides.clock.step(frames);
    if (frames > 0)
        document.picture.step_textures(engine::RenderTargetStep::advance);
}

void rewind_clock(Document& document) {
    document.overrides.clock.set(0);
    document.picture.step_textures(engine::RenderTargetStep::reset);
}

} // namespace glibview::app
