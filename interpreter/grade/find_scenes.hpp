#pragma once

#include "archive/confined_files.hpp"
#include "grade/instructors_scene.hpp"

#include <span>
#include <vector>

namespace glibview {

struct FoundScene {
    Path path;            ///< It starts as the user wrote it.
    Path short_path;      ///< From the deepest folder that holds all that was asked for. It has no "..".
    bool is_scene = true; ///< Otherwise it is a folder or a zip, and `remarks` has an error that says why.
    Diagnostics remarks;
    std::shared_ptr<const Submission> submission;   ///< Null in a plain folder,
    std::shared_ptr<const Confinement> confinement; ///< and so is this.
};

/// For a folder or a zip that gives no scene.
FoundScene failed_entry(const Path& path, const Code& code, std::string message);

/// Gives the scene an error if its file has no commands. Elsewhere that is only a warning, since a file
/// starts so.
void fail_if_empty(FoundScene& scene, const StoredFile& stored, Unpacker& unpacker);

struct SearchOptions {
    bool by_student = false; ///< Each of a folder's subfolders and zips is a student's.
    std::vector<Path> assets;
    std::vector<Path> graders_files; ///< Files and folders that are no student's, wherever they lie.
    std::optional<InstructorsScene> scene;
    bool lists_students = false; ///< A CSV or a report is wanted, so a folder is read as its zip would be.
};

/// The scenes of the students in each of `paths` that is a download; every .glib below each other folder; and
/// each other file. Each comes once, in a stable order. `notes` gets what concerns no scene.
std::vector<FoundScene> find_scenes(std::span<const Path> paths, const SearchOptions& options,
                                    Diagnostics& notes);

} // namespace glibview
