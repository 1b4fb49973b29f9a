#pragma once

#include "grade/download/listing.hpp"

// Which files a student's scenes and shaders ask for, before any of them is loaded.
namespace glibview {

/// A scene, a shader, or a file that shaders include.
bool is_source_name(const Path& path);

/// The words of scenes and of shaders' #include lines. A scene's comments are left out, since they may hold
/// the name of an earlier try.
class References {
public:
    /// Adds nothing unless the file has a source's name.
    void add(const HeldFile& file, Unpacker& unpacker);
    void add_name(std::string_view name);

    /// Whether the name, in any letter case, is a word or a part of a path. A folder's name ends in "/".
    bool has(std::string_view name) const;

private:
    std::string text_;
};

/// The way from a scene's folder to a file that it names, as find_file would go.
Path route_of(std::string name);

/// The shaders that a scene names, as paths from the folder that the scene's own name starts in.
std::vector<std::string> shaders_named_by(const HeldFile& scene, Unpacker& unpacker);

/// Whether a scene has only comments and blank lines.
bool has_no_commands(const Source& scene);

} // namespace glibview
