#pragma once

#include "process_family.hpp"

namespace glibview::bench {

/// Both open a window with `command`, on an X server that has no other and no window manager.

/// The share of a core that it uses when left alone.
double idle_share(const Command& command);

/// How many new pictures reach the screen in a second, while the pointer drags the scene round.
double dragged_frame_rate(const Command& command);

} // namespace glibview::bench
