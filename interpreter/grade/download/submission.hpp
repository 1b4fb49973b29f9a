#pragma once

#include "grade/download/class_list.hpp"
#include "grade/download/references.hpp"

namespace glibview {

/// What one student or group handed in, as it would lie in a folder of their own.
struct Submission {
    std::vector<Student> students;
    Path path; ///< Of that folder, which need not be on the disk.
    bool is_late = false;
    std::map<Path, StoredFile> files;         ///< From `path`.
    std::map<Path, StoredFile> linked_assets; ///< Files of --assets that it has links to, from `path`.
    Diagnostics diagnostics;                  ///< An error is of a zip whose files are not among them.

    /// Of all its students, between commas.
    std::string names() const;
    std::string ids() const;
};

/// Says that the scenes at `path` are left out for being hidden or an editor's copies.
void note_hidden(Diagnostics& notes, const Path& path);

/// Takes the attempt that counts, opens each zip where it lies, and follows the links that stay inside. A
/// submission that is past a limit has no files. `instructors` has the shaders that the scene of --scene
/// names.
Submission gather(const HandedIn& handed_in, ClassRules rules, Unpacker& unpacker,
                  const References& instructors = {});

} // namespace glibview
