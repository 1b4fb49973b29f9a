#pragma once

#include "tuning/tuned_programs.hpp"

namespace glibview {

/// One window's values at three times.
struct WindowValues {
    const TunedPrograms& restored; ///< When it opened the scene.
    const TunedPrograms& kept;     ///< When it last stored them.
    const TunedPrograms& now;
};

/// What to store in place of `stored`, which other windows on the scene may have changed: the window's own
/// changes, and the others' values for every other uniform. Where two set one uniform, the later wins.
TunedPrograms merge_values(const WindowValues& window, const TunedPrograms& stored);

} // namespace glibview
