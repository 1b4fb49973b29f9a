#include "tuning/presets.hpp"

#include "base/command_line.hpp"
#include "load/controls/preset_values.hpp"
#include "load/uniforms/convert_value.hpp"
#include "system/disk.hpp"
#include "system/saving.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::tuning {
namespace {

/// The control's Variable, if a mesh or a loop has been made from it.
const scene::Parameter* locked_variable(const load::SceneSummary& summary, const load::Control& control) {
    const bool is_variable = control.key == scene::variable_key(control.key.uniform);
    const scene::Parameter* variable =
        is_variable ? summary.scene.programs[0].find(control.key.uniform) : nullptr;
    return variable != nullptr && variable->frozen_value ? variable : nullptr;
}

/// The units of samplers and the counts of loops belong to the file, unless an option has changed them.
bool belongs_in_preset(const UserOverrides& overrides, const scene::SceneProgram& program,
                       const load::Control& control) {
    if (const scene::Parameter* variable = locked_variable(overrides.tuned().summary(), control))
        return !variable->is_computed() && *variable->frozen_value != variable->value;
    return control.type.base != glsl::BaseType::opaque || overrides.values().contains(control.key) ||
           (control.parameter && program.parameters[*control.parameter].form == scene::ValueForm::slider);
}

/// The control's value as the uniform receives it. Empty if it follows the clock, or if nothing sets it.
scene::Value shown_value(const UserOverrides& overrides, const load::Control& control) {
    if (const scene::Parameter* variable = locked_variable(overrides.tuned().summary(), control))
        return load::convert_to_type(*variable->frozen_value, control.type).value_or(scene::Value());
    const auto id = overrides.tuned().id_of(control.key);
    const scene::Value value =
        id ? overrides.tuned().users_value(*id).value_or(overrides.tuned().files_value(*id)) : scene::Value();
    return load::convert_to_type(value, control.type).value_or(scene::Value());
}

/// The preset's values that differ from those on show. Only these are set, and so marked as the user's.
scene::Values values_that_differ(const UserOverrides& overrides, const scene::Preset& preset,
                                 Diagnostics& diagnostics) {
    const load::SceneSummary& summary = overrides.tuned().summary();
    scene::Values values = load::preset_values(summary, preset, diagnostics);
    const auto as_float = [](double number) { return static_cast<float>(number); };
    for (const std::vector<load::Control>& controls : summary.controls) {
        for (const load::Control& control : controls) {
            const auto set = values.find(control.key);
            if (set == values.end())
                continue;
            if (std::ranges::equal(set->second, shown_value(overrides, control), {}, as_float, as_float)) {
                values.erase(set);
            } else if (locked_variable(summary, control) != nullptr) {
                diagnostics.warning(
                    "stale-preset"_code, preset.commands.front(),
                    fmt::format("a mesh or a loop is made from '{}', so it keeps its value; {}",
                                control.key.uniform,
                                has_command_line ? "--preset can change it as the scene opens"
                                                 : "change it in the file"));
                values.erase(set);
            }
        }
    }
    return values;
}

} // namespace

scene::Preset capture_preset(const UserOverrides& overrides, std::string name) {
    const load::SceneSummary& summary = overrides.tuned().summary();
    scene::Preset preset{.name = std::move(name), .view = overrides.view};
    for (std::size_t program = 0; program < summary.controls.size(); ++program) {
        for (const load::Control& control : summary.controls[program]) {
            const scene::Value value = shown_value(overrides, control);
            if (!value.empty() && belongs_in_preset(overrides, summary.scene.programs[program], control))
                preset.settings.push_back({load::setting_text(summary, control.key, value)});
        }
    }
    if (summary.is_animated && !overrides.clock.playing())
        preset.seconds = overrides.clock.seconds();
    return preset;
}

Status save_preset(const UserOverrides& overrides, const scene::Preset& preset) {
    const Path& path = overrides.tuned().summary().path;
    if (!is_glib_name(path))
        return Failure{"a shader without a scene has no .glib to save a preset in"};
    const auto source = read_source(system::disk(), path);
    const auto text = source ? scene::with_preset(*source, preset) : source.failure();
    return text ? system::save_edited_file(path, *text) : text.failure();
}

void choose_preset(UserOverrides& overrides, const scene::Preset& preset, Diagnostics& diagnostics) {
    overrides.reset_all();
    for (auto& [key, value] : values_that_differ(overrides, preset, diagnostics))
        overrides.set(key, std::move(value));
    overrides.view = load::preset_view(overrides.tuned().summary(), preset, overrides.view.axes);
    overrides.navigation.pivot = {};
    if (preset.seconds) {
        overrides.clock.play(false);
        overrides.clock.set(*preset.seconds);
    }
    overrides.end_gesture();
}

void apply_initial_preset(UserOverrides& overrides, const scene::Preset& preset, Diagnostics& diagnostics) {
    for (auto& [key, value] : values_that_differ(overrides, preset, diagnostics))
        overrides.set_from_option(key, std::move(value));
    overrides.set_initial_view(load::preset_view(overrides.tuned().summary(), preset, overrides.view.axes));
}

} // namespace glibview::tuning
