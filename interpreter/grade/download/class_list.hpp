#pragma once

#include "base/diagnostics.hpp"
#include "grade/download/level.hpp"

namespace glibview {

struct Upload {
    HeldFile file;            ///< Under the name that the student gave it, with any "-1" from Canvas.
    std::uint64_t number = 0; ///< Canvas's.
};

/// One student's share of a download, or one group's, with its zips unopened.
struct HandedIn {
    std::vector<Student> students;
    Path path; ///< The folder that the files are said to be in.
    bool is_late = false;
    bool has_renamed_uploads = false;
    /// By the attempt's time, as the platform writes it. A download that has only one attempt has no time.
    std::map<std::string, std::vector<Upload>> attempts;
};

struct ClassList {
    std::vector<HandedIn> shares; ///< In order of name.
    Diagnostics notes;            ///< On each file that is in no share.
    bool is_guessed = false; ///< No name says that this is a class: it only has several folders with scenes.
};

/// Shares out all that a folder or a zip holds, if that is a class's work. A class may lie in folders or zips
/// that wrap it.
std::optional<ClassList> find_class(const Path& path, const std::vector<HeldFile>& files, ClassRules rules,
                                    Unpacker& unpacker);

/// All that a folder or a zip holds, as the work of one student, who is named after it.
HandedIn one_students_share(const Path& path, bool is_folder, std::vector<HeldFile> files);

} // namespace glibview
