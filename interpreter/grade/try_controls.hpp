#pragma once

#include "engine/opening.hpp"

namespace glibview {

/// What moving one control does to the picture.
struct ControlTrial {
    double effect = 0;     ///< The greatest share of the pixels that differ between two of its values.
    std::string condition; ///< "uNoiseAmp = 1", if it needed that for so great an effect.
    std::vector<std::string> values; ///< Of the strip's stills.
    std::string strip;               ///< A data: URL, if pictures were asked for.
};

struct ControlTrials {
    std::map<ParameterKey, ControlTrial> by_control;
    Status completed;      ///< Says what was left untried.
    Diagnostics cut_loops; ///< An error for each loop that was cut, with the values that did it.
};

/// Draws each control across its range: with the others at their values, then with each other at either end,
/// then later in the Timer's period, and then with all that are at 0 turned up. One that has still done
/// nothing is tried with the others in combination. It starts no more pictures after `seconds`.
ControlTrials try_controls(OpenScene& open, double seconds, bool with_strips);

} // namespace glibview
