#include "system/logged_files.hpp"

#include <utility>

namespace glibview::system {

void LoggedFiles::note(Log& log, const Path& path) const {
    const std::scoped_lock lock(mutex_);
    if (!log.all.insert(path).second)
        return;
    const Path normal = (Path("/") / path.relative_path()).lexically_normal();
    log.untaken.push_back(normal.has_filename() ? normal : normal.parent_path());
}

FileStamp LoggedFiles::stamp(const Path& path) const {
    note(paths_, path);
    return files_.stamp(path);
}

Result<OpenFile> LoggedFiles::open(const Path& file) const {
    note(paths_, file);
    return files_.open(file);
}

Result<std::vector<FolderEntry>> LoggedFiles::list(const Path& folder) const {
    note(folders_, folder);
    return files_.list(folder);
}

FileLookups LoggedFiles::take_new_lookups() {
    const std::scoped_lock lock(mutex_);
    return {std::exchange(paths_.untaken, {}), std::exchange(folders_.untaken, {})};
}

} // namespace glibview::system
