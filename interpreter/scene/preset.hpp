#pragma once

#include "base/source.hpp"
#include "scene/view.hpp"

#include <span>

namespace glibview::scene {

struct Scene;

struct PresetSetting {
    std::string text; ///< A setting as --set takes it.
    Location where;
};

/// A view and some values, kept in the .glib under a name. It does nothing until it is chosen.
struct Preset {
    std::string name;
    std::vector<PresetSetting> settings;
    View view;
    std::optional<double> seconds;  ///< If set, the clock is paused at this time.
    std::vector<Location> commands; ///< The name of each of its commands, Preset first.
};

/// Finds a preset by its name, in any letter case. Null if there is none.
const Preset* find_preset(const Scene& scene, std::string_view name);

/// Calls find_preset(). A failure lists the presets that the scene has.
Result<const Preset*> named_preset(const Scene& scene, std::string_view name);

/// Returns the scene's text with `preset` written in "#+" lines. They replace a preset of the same name, or
/// else go at the end. Every other byte is unchanged.
Result<std::string> with_preset(const Source& source, const Preset& preset);

} // namespace glibview::scene
