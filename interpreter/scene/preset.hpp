#pragma once

#include "base/source.hpp"
#include "scene/view.hpp"

#include <span>

namespace glibview {

struct Scene;

struct PresetSetting {
    std::string text; ///< As --set takes it.
    Location where;
};

/// A view and some values, kept in the .glib under a name. It does nothing until it is chosen.
struct Preset {
    std::string name;
    std::vector<PresetSetting> settings;
    View view;
    std::optional<double> seconds;  ///< The clock stands still there.
    std::vector<Location> commands; ///< The name of each of its commands, Preset first.
};

/// In any letter case; null if there is none.
const Preset* find_preset(const Scene& scene, std::string_view name);

/// The same, or a failure that lists those that there are.
Result<const Preset*> named_preset(const Scene& scene, std::string_view name);

/// The scene's .glib with `preset` in "#+" lines: in place of one of its name, or else at the end. Every
/// other byte is as it was.
Result<std::string> with_preset(const Source& source, const Preset& preset);

} // namespace glibview
