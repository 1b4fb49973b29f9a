#pragma once

#include "engine/open_scene.hpp"

namespace glibview::grade {

/// What moving one control does to the picture.
struct ControlEffect {
    /// The greatest fraction of the pixels that differ between two of the control's values.
    double changed_fraction = 0;
    /// What else had to be set for this effect, such as "uNoiseAmp = 1". It is usually empty.
    std::string context_text;
    std::vector<std::string> values; ///< The control's value in each picture of the strip.
    std::string strip;               ///< A data: URL, if pictures were asked for.
};

struct ControlEffects {
    std::map<scene::ParameterKey, ControlEffect> by_control;
    Status completed; ///< A failure if the sweep stopped early. Its message says why.
    /// An error for each loop that a loop guard stopped, with the values that caused it.
    Diagnostics loop_guard_errors;
};

/// Measures each control by drawing the scene across its range, with the others at their own values. If it
/// does nothing, each other control is set to either end of its range, the clock is moved on, and all that
/// are 0 are raised. A control that has still done nothing is tried with combinations of the others. No more
/// pictures are started once the engine has worked for `seconds`.
ControlEffects sweep_controls(engine::OpenScene& open, double seconds, bool with_strips);

} // namespace glibview::grade
