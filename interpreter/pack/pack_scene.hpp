#pragma once

#include "pack/presentation.hpp"

namespace glibview {

struct PackedFile {
    Path source; ///< Where the user has it.
    std::size_t bytes = 0;
    bool is_stripped = false; ///< Metadata was taken out of it, or out of its pictures.
};

struct PackedScene {
    std::string zip;
    std::vector<PackedFile> files;
    std::vector<Path> left_out; ///< The scene names these, but they failed to load.
    /// What a browser can't draw, as warnings at their places in the user's files.
    Diagnostics warnings;
};

/// A zip of the files that the scene uses, and of its presentation. Of the folders that they came from, it
/// names only those that the scene does, and its pictures have no metadata. `known` are the problems that the
/// user has been told of.
Result<PackedScene> pack_scene(const Files& files, const Presentation& presentation,
                               const Diagnostics& known);

/// For the user, who is about to publish `page`: a line for each file that is in it, or was left out.
std::string packing_list(const PackedScene& packed, const Path& page);

} // namespace glibview
