#pragma once

#include "grade/download/class_list.hpp"

namespace glibview {

/// What one student or group handed in, as it would lie in a folder of their own.
struct Submission {
    std::vector<Student> students;
    Path path; ///< Of that folder, which need not be on the disk.
    bool is_late = false;
    std::map<Path, StoredFile> files; ///< From `path`.
    Diagnostics diagnostics;          ///< An error is of a zip whose files are not among them.

    /// Of all its students, between commas.
    std::string names() const;
    std::string ids() const;
};

/// Keeps the last of each upload, opens each zip where it lies, and follows the links that stay inside. One
/// past a limit has no files.
Submission gather(HandedIn handed_in, Unpacker& unpacker);

} // namespace glibview
