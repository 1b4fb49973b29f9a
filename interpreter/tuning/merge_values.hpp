#pragma once

#include "tuning/tuned_programs.hpp"

namespace glibview::tuning {

/// One window's values at three times.
struct WindowValues {
    const TunedPrograms& restored;    ///< The values when the window opened the scene.
    const TunedPrograms& last_stored; ///< The values when the window last stored them.
    const TunedPrograms& now;
};

/// A three-way merge of this window's values with `stored`, which other windows on the scene may have
/// changed. The result has this window's changes, and the others' values for every other uniform. If two
/// windows set one uniform, the later wins.
TunedPrograms merge_values(const WindowValues& window, const TunedPrograms& stored);

} // namespace glibview::tuning
