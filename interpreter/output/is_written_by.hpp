#pragma once

#include "base/path.hpp"

namespace glibview {

/// Whether writing `output_name` (a picture, a video, or any number of pictures such as "frame-%04d.png")
/// could replace the existing `file`, under whichever of its names.
bool is_written_by(const Path& output_name, const Path& file);

} // namespace glibview
