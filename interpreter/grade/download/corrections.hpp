#pragma once

#include "base/diagnostics.hpp"
#include "grade/download/references.hpp"

// A student who has zipped a project may hand in one more file beside it, to replace one or to add one that
// was forgotten.
namespace glibview {

/// A project's files, by their paths from the student's folder or from its zip.
using HeldByName = std::map<std::string, HeldFile>;

struct Project {
    std::string zip; ///< The name of the zip that holds it; empty for an earlier attempt.
    HeldByName files;
};

/// Moves each of `loose` that corrects one of `projects` into it, with a note. A loose scene whose shaders
/// are loose too is a project of its own, and corrects nothing. `folder` is the student's.
void apply_corrections(HeldByName& loose, std::span<Project> projects, const Path& folder, Unpacker& unpacker,
                       Diagnostics& notes);

} // namespace glibview
