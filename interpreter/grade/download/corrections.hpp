#pragma once

#include "base/diagnostics.hpp"
#include "grade/download/references.hpp"

// A student who has zipped a project may hand in one more file beside it, to replace one or to add one that
// was forgotten.
namespace glibview::grade {

/// A project's files, by their paths from the student's folder or from its zip.
using FilesByPath = std::map<std::string, DownloadFile>;

struct StudentProject {
    std::string zip; ///< The name of the zip that holds the project. It is empty for an earlier attempt.
    FilesByPath files;
};

/// Moves each file of `loose` that corrects one of `projects` into that project, with a note. A loose scene
/// whose shaders are loose too is a project of its own, and corrects nothing.
/// `folder` is the student's folder.
void apply_corrections(FilesByPath& loose, std::span<StudentProject> projects, const Path& folder,
                       archive::NestedZipReader& zip_reader, Diagnostics& notes);

/// Canvas calls an upload "oval-1.frag" if the student has ever uploaded an "oval.frag" before. This gives
/// each upload the name that the student's scenes use for it, and drops no scene. `uploads` must be in the
/// order in which they were uploaded.
void restore_upload_names(std::vector<DownloadFile>& uploads, const FileReferences& references,
                          const Path& folder, Diagnostics& notes);

} // namespace glibview::grade
