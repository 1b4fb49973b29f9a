#pragma once

#include "base/files.hpp"
#include "pack/export_manifest.hpp"

#include <functional>
#include <map>
#include <set>

// An exported web page must work with no other files. This layer loads a scene to learn which files it uses,
// and packs those into a zip, with a manifest that holds the user's slider values, view and time. A page is
// meant to be published, so the zip gives away neither the user's folder names nor the metadata in their
// pictures. The packed scene is then loaded once more, to prove that it is complete.

namespace glibview::pack {

struct PackedFile {
    Path source; ///< The file's path on the user's computer.
    std::size_t bytes = 0;
    /// True if metadata was removed from the file, or from pictures embedded in it.
    bool is_stripped = false;
};

struct PackedScene {
    std::string zip;
    std::vector<PackedFile> files;
    std::vector<Path> left_out; ///< Files that the scene names, but that failed to load.
    /// Warnings about what a browser can't draw, located in the user's own files.
    Diagnostics warnings;
};

/// What is packed with a starter scene to make it an assignment.
struct Assignment {
    std::string title;
    Path rubric;
    /// The rubric's name in the zip. It lies beside the scene there, with its files around it as they are
    /// now.
    Path packed_rubric_name;
    std::vector<Path> handouts; ///< More files to put beside the scene, such as the text of the task.
    /// Reads a rubric, and lists the stages, models and textures that it needs.
    std::function<Result<std::vector<Path>>(const Files&, const Path& rubric, std::span<const Path> assets)>
        list_rubric_files;
};

/// Zips the files that the scene uses, with its manifest. The zip names only the folders that the scene
/// itself names, and its pictures have no metadata.
/// `known` are the problems that the user has already been shown.
Result<PackedScene> pack_scene(const Files& files, const ExportManifest& manifest, const Diagnostics& known,
                               const std::optional<Assignment>& assignment = std::nullopt);

/// Text for the user who is about to publish `page`, with a line for each file that is in it or was left out.
std::string packing_list(const PackedScene& packed, const Path& page);

/// Removes the metadata from every picture in `contents`, and from pictures embedded in its glTF models. An
/// embedded picture that glibview can't read is erased. The keys of `contents` are paths in `files`. Returns
/// the paths of the files that changed.
std::set<Path> strip_pictures(const Files& files, std::map<Path, std::string>& contents);

} // namespace glibview::pack
