#pragma once

#include "pack/presentation.hpp"

namespace glibview {

struct PackedScene {
    std::string zip;
    /// What a browser can't draw, as warnings at their places in the user's files.
    Diagnostics warnings;
};

/// A zip of the files that the scene uses, and of its presentation. Of the folders that they came from, it
/// names only those that the scene does. `known` are the problems that the user has been told of.
Result<PackedScene> pack_scene(const Files& files, const Presentation& presentation,
                               const Diagnostics& known);

} // namespace glibview
