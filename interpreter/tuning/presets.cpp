#include "tuning/presets.hpp"

#include "load/fit_value.hpp"
#include "load/preset_values.hpp"
#include "system/disk.hpp"
#include "system/saving.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview {
namespace {

/// The control's Variable, if a mesh or a loop has been made from it.
const Parameter* locked_variable(const SceneSummary& summary, const Control& control) {
    const bool is_variable = control.key == variable_key(control.key.uniform);
    const Parameter* variable = is_variable ? summary.scene.programs[0].find(control.key.uniform) : nullptr;
    return variable != nullptr && variable->fixed ? variable : nullptr;
}

/// The units of samplers and the counts of loops belong to the file, unless an option has changed them.
bool is_kept(const Tuning& tuning, const Program& program, const Control& control) {
    if (const Parameter* variable = locked_variable(tuning.tuned().summary(), control))
        return !variable->is_computed() && *variable->fixed != variable->value;
    return control.type.base != glsl::BaseType::opaque || tuning.values().contains(control.key) ||
           (control.parameter && program.parameters[*control.parameter].form == ValueForm::slider);
}

/// As the uniform receives it. Empty if it follows the clock, or nothing sets it.
Value value_on_show(const Tuning& tuning, const Control& control) {
    if (const Parameter* variable = locked_variable(tuning.tuned().summary(), control))
        return fit_value(*variable->fixed, control.type).value_or(Value());
    const auto id = tuning.tuned().id_of(control.key);
    const Value value =
        id ? tuning.tuned().users_value(*id).value_or(tuning.tuned().files_value(*id)) : Value();
    return fit_value(value, control.type).value_or(Value());
}

/// Only these need setting, and only these are marked as the user's.
Values values_that_differ(const Tuning& tuning, const Preset& preset, Diagnostics& diagnostics) {
    const SceneSummary& summary = tuning.tuned().summary();
    Values values = preset_values(summary, preset, diagnostics);
    const auto as_float = [](double number) { return static_cast<float>(number); };
    for (const std::vector<Control>& controls : summary.controls) {
        for (const Control& control : controls) {
            const auto set = values.find(control.key);
            if (set == values.end())
                continue;
            if (std::ranges::equal(set->second, value_on_show(tuning, control), {}, as_float, as_float)) {
                values.erase(set);
            } else if (locked_variable(summary, control) != nullptr) {
                diagnostics.warning("stale-preset"_code, preset.commands.front(),
                                    fmt::format("a mesh or a loop is made from '{}', so it keeps its value; "
                                                "--preset can change it as the scene opens",
                                                control.key.uniform));
                values.erase(set);
            }
        }
    }
    return values;
}

} // namespace

Preset present_preset(const Tuning& tuning, std::string name) {
    const SceneSummary& summary = tuning.tuned().summary();
    Preset preset{.name = std::move(name), .view = tuning.view};
    for (std::size_t program = 0; program < summary.controls.size(); ++program) {
        for (const Control& control : summary.controls[program]) {
            const Value value = value_on_show(tuning, control);
            if (!value.empty() && is_kept(tuning, summary.scene.programs[program], control))
                preset.settings.push_back({setting_text(summary, control.key, value)});
        }
    }
    if (summary.moves && !tuning.clock.playing())
        preset.seconds = tuning.clock.seconds();
    return preset;
}

Status save_preset(const Tuning& tuning, const Preset& preset) {
    const Path& path = tuning.tuned().summary().path;
    if (!is_glib_name(path))
        return Failure{"a shader without a scene has no .glib to save a preset in"};
    const auto source = read_source(disk(), path);
    const auto text = source ? with_preset(*source, preset) : source.failure();
    return text ? save_edited_file(path, *text) : text.failure();
}

void choose_preset(Tuning& tuning, const Preset& preset, Diagnostics& diagnostics) {
    tuning.reset_all();
    for (auto& [key, value] : values_that_differ(tuning, preset, diagnostics))
        tuning.set(key, std::move(value));
    tuning.view = preset_view(tuning.tuned().summary(), preset, tuning.view.axes);
    tuning.navigation.pivot = {};
    if (preset.seconds) {
        tuning.clock.play(false);
        tuning.clock.set(*preset.seconds);
    }
    tuning.end_gesture();
}

void give_preset(Tuning& tuning, const Preset& preset, Diagnostics& diagnostics) {
    for (auto& [key, value] : values_that_differ(tuning, preset, diagnostics))
        tuning.give(key, std::move(value));
    tuning.give_view(preset_view(tuning.tuned().summary(), preset, tuning.view.axes));
}

} // namespace glibview
