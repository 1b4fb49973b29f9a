#pragma once

#include "tuning/tuning.hpp"

namespace glibview {

/// The view and every control's value as they are now, so that saving other values later leaves it as it is.
/// It has the clock too, if that is paused in a scene that moves.
Preset present_preset(const Tuning& tuning, std::string name);

/// Writes it into the scene's .glib as that now is on the disk.
Status save_preset(const Tuning& tuning, const Preset& preset);

/// What the preset doesn't set goes back to the file's value. It is one step to undo.
void choose_preset(Tuning& tuning, const Preset& preset, Diagnostics& diagnostics);

/// As --set does: other values stay, and it is no step to undo. The clock is left alone.
void give_preset(Tuning& tuning, const Preset& preset, Diagnostics& diagnostics);

} // namespace glibview
