#pragma once

#include "grade/download/listing.hpp"

// Which files a student's scenes and shaders ask for, before any of them is loaded.
namespace glibview::grade {

/// Whether the path names a scene, a shader, or a file that shaders include.
bool is_source_name(const Path& path);

/// The words of scenes and of shaders' #include lines, in which to look for file names. A scene's comments
/// are left out, since they may name a file that is no longer used.
class FileReferences {
public:
    /// Adds the words of a scene or a shader. Any other file is ignored.
    void add(const DownloadFile& file, archive::NestedZipReader& zip_reader);
    void add_name(std::string_view name);

    /// Whether the name, in any letter case, is a word or a part of a path. A folder's name ends in "/".
    bool has(std::string_view name) const;

private:
    std::string text_;
};

/// Returns the path from a scene's folder to a file that the scene names, as find_file() would take it.
Path scene_relative_path(std::string name);

/// The shaders that a .glib or a C++ program names, as paths from the folder that its own path starts in.
std::vector<std::pair<scene::Stage, Path>> shaders_named_in(const Source& scene);

/// The shaders that a scene of a download names, as paths from the folder that the scene's own name starts
/// in.
std::vector<std::string> shaders_named_by(const DownloadFile& scene, archive::NestedZipReader& zip_reader);

/// Whether a scene has only comments and blank lines.
bool has_no_commands(const Source& scene);

} // namespace glibview::grade
