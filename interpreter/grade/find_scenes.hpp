#pragma once

#include "base/files.hpp"

#include <span>
#include <vector>

namespace glibview {

struct FoundScene {
    Path path;           ///< It starts as the user wrote it.
    Path short_path;     ///< From the deepest folder that holds all that was asked for. It has no "..".
    std::string problem; ///< If there is one, `path` is a folder that has no scene or can't be read.
};

/// Each of `paths` that is no folder, and every .glib below the others: each once, in a stable order.
std::vector<FoundScene> find_scenes(std::span<const Path> paths);

} // namespace glibview
