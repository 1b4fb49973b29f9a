#pragma once

#include "base/files.hpp"

#include <optional>

namespace glibview {

/// Gives some folders names of their own, so that the path of a file that a loader has found through them
/// tells from where it set out, and by what route. Any other path is left as it is.
class MountedFiles final : public Files {
public:
    struct Route {
        std::size_t folder = 0;
        Path path;
    };

    /// `files` must outlive it.
    MountedFiles(const Files& files, std::vector<Path> folders)
        : files_(files), folders_(std::move(folders)) {}

    static Path mount_point(std::size_t folder);
    std::optional<Route> route_of(const Path& path) const;
    Path real_path(const Path& path) const;
    /// A message, with the paths in it as the user knows them.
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

} // namespace glibview
