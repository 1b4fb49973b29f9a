#pragma once

#include "grade/find_scenes.hpp"

namespace glibview::grade {

/// Whether the path is read as students' submissions, and not as a plain scene or folder.
bool is_download(const Path& path, const SearchOptions& options);

/// Finds the scenes of every student in the downloads. Each scene is confined to that student's files and the
/// assets. A student who has no scene gets an entry that says why.
class SubmissionFinder {
public:
    SubmissionFinder(std::span<const Path> downloads, const SearchOptions& options);

    /// `path` must be one of the downloads. `notes` gets the diagnostics that are not about a student.
    std::vector<FoundScene> scenes_in(const Path& path, Diagnostics& notes);

private:
    struct Download {
        bool is_folder = false;
        Result<FileListing> listing;
        std::optional<ClassList> students; ///< Not set if the whole download is one student's work.
    };

    void read_all(std::span<const Path> downloads);
    std::vector<FoundScene> scenes_of(const std::shared_ptr<const Submission>& submission);
    std::shared_ptr<archive::Sandbox> sandbox_for(const Submission& submission) const;

    const SearchOptions& options_;
    archive::NestedZipReader zip_reader_;
    FolderRules rules_;
    ClassRules class_rules_;
    archive::Sandbox shared_;
    std::map<Path, Download> downloads_;
};

} // namespace glibview::grade
