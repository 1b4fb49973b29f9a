#pragma once

#include "base/files.hpp"

// Decides which file a folder stands for. A course's template has both a .glib and a C++ program, and a
// student changes one of them and leaves the other. The shaders tell which: they declare the uniforms that
// the student's own file sets.
namespace glibview::load {

struct OpenableFile {
    enum class Role {
        scene,     ///< A .glib or a C++ program that is the author's work.
        sceneless, ///< A shader or a model, for which a scene would be guessed.
        left_over, ///< A .glib or a C++ program whose place another file has taken.
    };

    Path path;
    Role role = Role::scene;
    std::string reason; ///< For a .glib that is left over, the evidence for that.
    /// True for a C++ program that draws only the pattern of the course's sample, or that lacks the sample's
    /// shaders. It is no scene of the author's if they have one in another folder.
    bool is_sample = false;
};

/// The files of a folder that can be opened, with the best first. Each set of shaders is listed once.
std::vector<OpenableFile> openable_files_in(const Files& files, const Path& folder);

/// The files in and below a folder that can be opened, with the best first. Of two that are as good, the one
/// in fewer folders comes first.
std::vector<OpenableFile> openable_files_below(const Files& files, const Path& folder);

} // namespace glibview::load
