#pragma once

#include "grade/download/class_list.hpp"
#include "grade/download/references.hpp"

namespace glibview::grade {

/// What one student or group handed in, laid out as if it were in a folder of its own.
struct Submission {
    std::vector<Student> students;
    Path path; ///< The path of the submission's folder, which need not be on the disk.
    bool is_late = false;
    std::map<Path, archive::StoredFile> files; ///< The files, by their paths relative to `path`.
    /// Files of --assets that the submission links to, by their paths relative to `path`.
    std::map<Path, archive::StoredFile> linked_assets;
    /// Each error is about a zip or a limit, and means that some files are missing from `files`.
    Diagnostics diagnostics;

    /// The names of all the students, separated by commas.
    std::string names() const;
    std::string ids() const;
};

/// Adds a note that the scenes at `path` are not checked, because they are hidden or are an editor's backups.
void note_hidden(Diagnostics& notes, const Path& path);

/// Takes the attempt that counts, unpacks each zip in place, and follows the links that stay inside the
/// submission. A submission that is past a limit has no files. `instructors` has the shaders that the scene
/// of --scene names.
Submission build_submission(const StudentUploads& handed_in, ClassRules rules,
                            archive::NestedZipReader& zip_reader, const FileReferences& instructors = {});

} // namespace glibview::grade
