#pragma once

#include "load/scene_summary.hpp"

namespace glibview {

/// The preset that --preset names, or a failure that says how to get one.
Result<const Preset*> chosen_preset(const SceneSummary& loaded, std::string_view name);

/// As --set would be given them; none if there is no such preset.
std::vector<std::string> preset_settings(const Scene& scene, std::string_view name);

/// What a preset's settings give. One that the scene has outgrown is left out, with a warning.
Values preset_values(const SceneSummary& loaded, const Preset& preset, Diagnostics& diagnostics);

/// Its view, but for the shapes that the scene no longer has. The axes are no part of a preset.
View preset_view(const SceneSummary& loaded, const Preset& preset, bool axes);

/// The setting that gives `value` to that control and no other, under the shortest name that does.
std::string setting_text(const SceneSummary& loaded, const ParameterKey& key, const Value& value);

} // namespace glibview
