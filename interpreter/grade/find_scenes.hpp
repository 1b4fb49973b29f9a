#pragma once

#include "archive/sandboxed_files.hpp"
#include "grade/instructors_scene.hpp"

#include <span>
#include <vector>

namespace glibview::grade {

struct FoundScene {
    Path path; ///< The path starts with the text that the user typed.
    /// Relative to the deepest folder that holds all the paths on the command line. It never has "..".
    Path short_path;
    /// False for a folder or a zip that gave no scene. `diagnostics` then has an error that says why.
    bool is_scene = true;
    Diagnostics diagnostics;
    std::shared_ptr<const Submission> submission; ///< Null for a scene that is not in a download.
    /// The files that the scene may read. Null for a scene that is not in a download.
    std::shared_ptr<const archive::Sandbox> sandbox;
    /// With --scene, the instructor's scene, which is loaded in place of `path`, and what the student gives
    /// it.
    Path instructors_scene;
    std::optional<load::HandIn> hand_in;
};

/// Makes the entry for a folder or a zip that gives no scene.
FoundScene failed_entry(const Path& path, const Code& code, std::string message);

/// Gives the scene an error if its file has no commands. Outside grading that is only a warning, since every
/// new file starts empty.
void fail_if_empty(FoundScene& scene, const archive::StoredFile& stored,
                   archive::NestedZipReader& zip_reader);

struct SearchOptions {
    bool by_student = false; ///< Each subfolder and each zip of a folder is one student's.
    std::vector<Path> assets;
    /// The grader's own files and folders, which never count as a student's.
    std::vector<Path> graders_files;
    std::optional<InstructorsScene> scene;
    /// True if a CSV or a report is wanted. A folder is then read as a zip of it would be.
    bool lists_students = false;
};

/// Finds the scenes to check. A download gives its students' scenes, any other folder gives every .glib and
/// C++ program below it, and any other file is a scene itself. Each scene comes once, in a stable order.
/// `notes` gets the diagnostics that are not about a scene.
std::vector<FoundScene> find_scenes(std::span<const Path> paths, const SearchOptions& options,
                                    Diagnostics& notes);

} // namespace glibview::grade
