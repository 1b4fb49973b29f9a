#pragma once

#include "tuning/user_overrides.hpp"

namespace glibview::tuning {

/// Captures the view and the value of every control, so that saving other values later does not change the
/// preset. It includes the time, if the clock is paused in a scene that moves.
scene::Preset capture_preset(const UserOverrides& overrides, std::string name);

/// Writes the preset into the scene's .glib, as that file now is on the disk.
Status save_preset(const UserOverrides& overrides, const scene::Preset& preset);

/// Applies a preset as one step to undo. What the preset doesn't set goes back to the file's value.
void choose_preset(UserOverrides& overrides, const scene::Preset& preset, Diagnostics& diagnostics);

/// Applies a preset as --set would: other values stay, and there is no step to undo. The clock is left alone.
void apply_initial_preset(UserOverrides& overrides, const scene::Preset& preset, Diagnostics& diagnostics);

} // namespace glibview::tuning
