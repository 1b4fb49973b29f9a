#pragma once

#include "base/diagnostics.hpp"
#include "grade/download/directory_level.hpp"

namespace glibview::grade {

struct Upload {
    DownloadFile
        file; ///< The file has the name that the student gave it, with any "-1" that Canvas has added.
    std::uint64_t number = 0; ///< Canvas's number for the upload. Later uploads have higher numbers.
};

/// One student's or one group's part of a download, with its zips still unopened.
struct StudentUploads {
    std::vector<Student> students;
    Path path; ///< The folder that messages name for these files. It need not be on the disk.
    bool is_late = false;
    bool has_renamed_uploads = false;
    /// The uploads of each attempt, by its time as the platform writes it. The time is empty in a download
    /// that has only one attempt.
    std::map<std::string, std::vector<Upload>> attempts;
};

struct ClassList {
    std::vector<StudentUploads> student_uploads; ///< Sorted by the students' names.
    Diagnostics notes;                           ///< A note on each file that belongs to no student.
    /// True if no name says that this is a class, and it only has several folders with scenes.
    bool is_guessed = false;
};

/// Divides the files of a folder or a zip among the students. Returns nothing if the files are not a class's
/// work. The class may be wrapped in further folders or zips.
std::optional<ClassList> find_class(const Path& path, const std::vector<DownloadFile>& files,
                                    ClassRules rules, archive::NestedZipReader& zip_reader);

/// Treats all the files of a folder or a zip as the work of one student, who is named after it.
StudentUploads single_student_uploads(const Path& path, bool is_folder, std::vector<DownloadFile> files);

/// Returns the uploads of each attempt that counts, earliest first. The first is the latest attempt that has
/// a scene. Any others came after it without a scene, and add to it. If the times can't be read, every
/// attempt counts, each in a folder of its own.
std::vector<std::vector<Upload>> attempts_that_count(const StudentUploads& handed_in, ClassRules rules,
                                                     archive::NestedZipReader& zip_reader,
                                                     Diagnostics& notes);

} // namespace glibview::grade
