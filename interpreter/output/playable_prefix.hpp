#pragma once

#include "base/path.hpp"

namespace glibview {

/// Mends a fragmented .mp4, a .webm or a .gif whose encoder was stopped part way, by cutting off the
/// unfinished end. That needs no room on the disk. Returns whether any frame is left.
bool trim_to_playable_prefix(const Path& video);

} // namespace glibview
