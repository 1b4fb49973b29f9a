#pragma once

#include "base/fix.hpp"

namespace glibview::glsl {

/// What drawing must show for a likely mistake to be reported. The shares are of the drawn pixels.
struct Evidence {
    /// Edits that change the picture only if the mistake is real. Without them, the fix is the test.
    std::vector<TextEdit> test;
    double least_share = 0.005; ///< How much of the picture the test must change.
    double most_share = 1;
    /// The test must change at least this many pixels for each that the fix changes.
    double least_agreement = 0.8;
    bool needs_brighter_picture = false; ///< True if the fix must do more than make the picture different.
    /// True if the analysis has proved the mistake, so that drawing only adds a figure to its message.
    bool is_proved = false;
};

} // namespace glibview::glsl
