#include "ui/document.hpp"

#include "load/preset_values.hpp"
#include "load/settings.hpp"
#include "scene/pose.hpp"
#include "system/environment.hpp"
#include "tuning/presets.hpp"

#include <algorithm>

namespace glibview::ui {
namespace {

void apply_preset(Document& document, Diagnostics& warnings) {
    if (!document.preset || document.version->prepared.diagnostics.has_errors())
        return;
    const auto preset = chosen_preset(document.summary(), *std::exchange(document.preset, std::nullopt));
    if (!preset)
        return warnings.warning("bad-option"_code, {}, "--preset: " + preset.error());
    give_preset(document.tuning, **preset, warnings);
    Clock& clock = document.tuning.clock;
    if ((*preset)->seconds && clock.playing()) { // If --time has paused the clock, its time wins.
        clock.play(false);
        clock.set(*(*preset)->seconds);
    }
}

void apply_settings(Document& document, Diagnostics& warnings) {
    std::erase_if(document.settings, [&](const std::string& setting) {
        const auto values = parse_settings(document.summary(), std::span(&setting, 1));
        if (!values) {
            warnings.warning("bad-option"_code, {}, values.error());
            return document.version->prepared.id != 0 && !document.version->prepared.diagnostics.has_errors();
        }
        for (const auto& [key, value] : *values)
            document.tuning.give(key, value);
        return true;
    });
}

/// Starts the overrides afresh: for the first version, and again when the user's own scene replaces a bundled
/// example.
void reset_overrides(Document& document, FileNews& result) {
    UnsavedValues& unsaved = document.unsaved.emplace(
        state_folder().empty() || !document.keeps_unsaved ? Path() : state_folder() / "unsaved",
        document.summary().path);
    auto restored = unsaved.restore();
    if (!restored)
        result.remarks.warning("not-restored"_code, {},
                               "the unsaved values were not restored: " + restored.error());
    Tuning fresh(restored ? std::move(*restored) : TunedPrograms());
    fresh.clock = document.tuning.clock;
    document.tuning = std::move(fresh);
    document.tuning.follow(document.version->summary);
    if (auto view = std::exchange(document.first_view, std::nullopt))
        document.tuning.give_view(std::move(*view));
    result.restored = document.tuning.values().size();
}

} // namespace

Document::Document(Path file, std::optional<Path> example, const LoadOptions& options,
                   const std::function<void()>& wake)
    : live(std::move(file), std::move(example), options, wake), diagnosis(wake) {}

Frame Document::frame() const {
    return {.size = framing.size,
            .samples = std::clamp(framing.samples, 1, std::max(version->prepared.driver.max_samples, 1)),
            .seconds = tuning.clock.seconds(),
            .mouse = framing.pointer.value_or(glm::vec2(framing.size) / 2.0F),
            .view = tuning.view,
            .values = tuning.values(),
            .density = framing.density,
            .drag = framing.first_press ? drag_from(*framing.first_press, framing.size) : framing.drag};
}

FileNews follow_files(Document& document) {
    FileNews result;
    const auto before = std::exchange(document.version, document.live.shown());
    if (document.version == before)
        return result;
    document.picking = {};
    const bool is_another_scene =
        before && before->summary->path.parent_path() != document.summary().path.parent_path();
    if (is_another_scene)
        document.messages.on_show.clear();
    if (!before || is_another_scene)
        reset_overrides(document, result);
    else
        document.tuning.follow(document.version->summary);
    apply_preset(document, result.remarks);
    apply_settings(document, result.remarks);
    for (const std::string& message : document.scene().messages) {
        if (document.messages.seen.insert(message).second)
            document.messages.on_show.push_back(message);
    }
    return result;
}

bool is_animating(const Document& document) {
    return document.version && document.summary().moves && document.tuning.clock.playing();
}

void refresh_picture(Document& document) {
    if (const auto picked = document.picking.take();
        picked && *picked && document.tuning.navigation.handle == Handle::object)
        document.tuning.view.selected = (*picked)->draw;
    if (!document.picking.is_open()) {
        for (const Gesture& gesture : std::exchange(document.gestures, {}))
            apply_gesture(
                gesture, document.tuning.navigation,
                Pose(document.scene(), document.tuning.clock.seconds(), document.tuning.values()).camera(),
                document.tuning.view);
    }
    document.picture.refresh(document.live, document.frame(), is_animating(document));
}

Value initial_value(const Document& document, const Control& control) {
    const Values& initial = document.version->prepared.initial_values;
    const auto found = initial.find(control.key);
    return found == initial.end() ? Value() : found->second;
}

Value current_value(const Document& document, std::size_t program, const Control& control) {
    const Values& values = document.tuning.values();
    if (const auto users = values.find(control.key); users != values.end())
        return users->second;
    if (!control.parameter)
        return initial_value(document, control);
    const Scene& scene = document.scene();
    return value_in_frame(scene, scene.programs[program].parameters[*control.parameter],
                          document.tuning.clock.seconds(), values);
}

void step_clock(Document& document, int frames) {
    document.tuning.clock.step(frames);
    if (frames > 0)
        document.picture.step_textures(engine::TextureStep::advance);
}

void rewind_clock(Document& document) {
    document.tuning.clock.set(0);
    document.picture.step_textures(engine::TextureStep::reset);
}

} // namespace glibview::ui
