#pragma once

#include "base/files.hpp"

#include <map>
#include <span>

namespace glibview::language {

struct SceneSearch {
    /// The scenes that may use the shader, and then the shaders that may include it. The likeliest is first.
    std::vector<Path> candidates;
    /// The files and folders that were looked at. The search must be made again when one of them changes.
    std::map<Path, FileStamp> stamps;
};

/// Looks for a shader's scene in its own folder, and in the two above it. Inside one of the `roots`, it looks
/// in their subfolders too, but never above that root. A scene with the shader's own name comes first.
SceneSearch search_near(const Files& files, const Path& shader, std::span<const Path> roots);

} // namespace glibview::language
