#pragma once

#include "base/path.hpp"

#include <optional>
#include <vector>

namespace glibview::output {

/// A picture's name with "%d" or "%04d" in it.
struct FrameNamePattern {
    Path name_prefix;
    int digits = 0;
    std::string name_suffix;

    Path path_for(std::size_t number) const;
    /// The files on the disk that match this pattern with a number above `last`, in order.
    std::vector<Path> files_after(std::size_t last) const;
};

/// Returns nothing if `path` is not a picture's name, or has no "%d" or "%04d".
std::optional<FrameNamePattern> parse_frame_pattern(const Path& path);

/// Whether writing `output_name` (a picture, a video, or any number of pictures such as "frame-%04d.png")
/// could replace the existing `file`, under whichever of its names.
bool would_overwrite(const Path& output_name, const Path& file);

} // namespace glibview::output
