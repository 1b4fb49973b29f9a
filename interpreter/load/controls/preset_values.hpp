#pragma once

#include "load/scene_summary.hpp"

namespace glibview::load {

/// The preset that --preset names, or a failure that says how to get one.
Result<const scene::Preset*> chosen_preset(const SceneSummary& loaded, std::string_view name);

/// A preset's values, as --set would take them. Empty if there is no such preset.
std::vector<std::string> preset_settings(const scene::Scene& scene, std::string_view name);

/// The values that a preset gives. One that no longer fits the scene is left out, with a warning.
scene::Values preset_values(const SceneSummary& loaded, const scene::Preset& preset,
                            Diagnostics& diagnostics);

/// A preset's view, without the shapes that the scene no longer has. The axes are not part of a preset.
scene::View preset_view(const SceneSummary& loaded, const scene::Preset& preset, bool axes);

/// The setting that gives `value` to that control and no other, under the shortest name that does.
std::string setting_text(const SceneSummary& loaded, const scene::ParameterKey& key,
                         const scene::Value& value);

} // namespace glibview::load
