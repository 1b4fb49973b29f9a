#pragma once

#include "rubric/measures/tones.hpp"

#include <limits>

namespace glibview::rubric {

/// The whole spots of a picture. Each number is the median over the spots, or NaN if there are none.
struct Spots {
    int count = 0;
    /// The size is that of an ellipse with the same spread, as a fraction of the picture's side.
    float width = std::numeric_limits<float>::quiet_NaN();
    float height = std::numeric_limits<float>::quiet_NaN();
    /// The area where a spot and its best ellipse differ, as a fraction of the spot's area. It is about 0.01
    /// for an ellipse, and 0.18 for a rectangle or a diamond.
    float ellipse_error = std::numeric_limits<float>::quiet_NaN();
};

/// Finds the spots of whichever tone has the rounder ones. Spots that touch are split at their necks. Those
/// that the picture's edge cuts are left out, and so are specks.
Spots find_spots(const ToneMask& mask);

} // namespace glibview::rubric
