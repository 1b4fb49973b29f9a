#pragma once

#include "base/files.hpp"

#include <mutex>
#include <set>

namespace glibview::system {

struct FileLookups {
    std::vector<Path> paths;   ///< The files and folders that were stamped or opened, found or not.
    std::vector<Path> folders; ///< The folders that were listed.

    bool empty() const { return paths.empty() && folders.empty(); }
};

/// Notes what is looked for among some files. An editor's files can be read only later, and are too many to
/// copy them all. So its host starts with none, and fetches those that the program has looked for.
class LoggedFiles final : public Files {
public:
    /// `files` must outlive this object.
    explicit LoggedFiles(const Files& files) : files_(files) {}

    FileStamp stamp(const Path& path) const override;
    Result<OpenFile> open(const Path& file) const override;
    Result<std::vector<FolderEntry>> list(const Path& folder) const override;
    std::string folder_name(const Path& folder) const override { return files_.folder_name(folder); }

    /// Returns the lookups that no earlier call has returned.
    FileLookups take_new_lookups();

private:
    struct Log {
        std::set<Path> all;
        std::vector<Path> untaken;
    };
    void note(Log& log, const Path& path) const;

    const Files& files_;
    mutable std::mutex mutex_;
    mutable Log paths_, folders_;
};

} // namespace glibview::system
