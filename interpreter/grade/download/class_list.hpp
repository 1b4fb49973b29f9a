#pragma once

#include "base/diagnostics.hpp"
#include "grade/download/listing.hpp"
#include "grade/download/names.hpp"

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
    bool is_from_canvas = false;
    std::vector<Upload> uploads;
};

struct ClassRules {
    bool is_a_class = false;    ///< Each folder and zip is a student's, whatever the names.
    bool takes_shaders = false; ///< Shaders without a scene are work too.
};

/// Shares out what the folder or zip at `path` holds, in order of name. It is a class if it has a platform's
/// names, or if several of its folders or zips hold work and none lies loose; otherwise it is one student's.
std::vector<HandedIn> share_out(const Path& path, std::vector<HeldFile> files, ClassRules rules,
                                Unpacker& unpacker, Diagnostics& notes);

} // namespace glibview
