#pragma once

#include "base/files.hpp"

#include <optional>

namespace glibview::pack {

/// Mounts some folders under the names <0>, <1> and so on. The path of a file that a loader finds then shows
/// which folder the search started in, and the relative path from there. Other paths are unchanged.
class MountedFiles final : public Files {
public:
    struct MountedPath {
        std::size_t folder = 0;
        Path path;
    };

    /// `files` must outlive this object.
    MountedFiles(const Files& files, std::vector<Path> folders)
        : files_(files), folders_(std::move(folders)) {}

    static Path mount_point(std::size_t folder);
    std::optional<MountedPath> split_mounted_path(const Path& path) const;
    Path real_path(const Path& path) const;
    /// Replaces the mount points in a message with the folders' real paths.
    std::string with_real_paths(std::string message) const;

    FileStamp stamp(const Path& path) const override { return files_.stamp(real_path(path)); }
    Result<OpenFile> open(const Path& file) const override { return files_.open(real_path(file)); }
    Result<std::vector<FolderEntry>> list(const Path& folder) const override {
        return files_.list(real_path(folder));
    }
    std::string folder_name(const Path& folder) const override {
        return files_.folder_name(real_path(folder));
    }

private:
    const Files& files_;
    std::vector<Path> folders_;
};

} // namespace glibview::pack
