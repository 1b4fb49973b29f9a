#include "pack/mounted_files.hpp"

#include <fmt/format.h>

namespace glibview::pack {

Path MountedFiles::mount_point(std::size_t folder) {
    return fmt::format("<{}>", folder);
}

std::optional<MountedFiles::MountedPath> MountedFiles::split_mounted_path(const Path& path) const {
    for (std::size_t folder = 0; folder < folders_.size() && !path.empty(); ++folder) {
        if (*path.begin() != mount_point(folder))
            continue;
        MountedPath route{folder};
        for (auto part = std::next(path.begin()); part != path.end(); ++part)
            route.path /= *part;
        return route;
    }
    return std::nullopt;
}

Path MountedFiles::real_path(const Path& path) const {
    const auto route = split_mounted_path(path);
    return route ? folders_[route->folder] / route->path : path;
}

std::string MountedFiles::with_real_paths(std::string message) const {
    for (std::size_t folder = 0; folder < folders_.size(); ++folder) {
        const std::string mounted = to_utf8(mount_point(folder) / "");
        const std::string real = to_utf8(folders_[folder] / "");
        for (std::size_t at = 0; (at = message.find(mounted, at)) != std::string::npos; at += real.size())
            message.replace(at, mounted.size(), real);
    }
    return message;
}

} // namespace glibview::pack
