#pragma once

#include "base/files.hpp"

#include <map>
#include <mutex>

namespace glibview {

/// A file system in memory. Every path starts at the root, "/", and letter case counts. A folder exists for
/// as long as a file is in it. One thread may write while others read.
class MemoryFiles final : public Files {
public:
    /// Creates or replaces a file. This also replaces a folder of that name, or a file that has the name of
    /// one of its folders.
    void write(const Path& file, std::string bytes);
    /// Removes a file, or a folder with all that is in it.
    void remove(const Path& path);

    FileStamp stamp(const Path& path) const override;
    /// The stream keeps the bytes that the file has now.
    Result<OpenFile> open(const Path& file) const override;
    Result<std::vector<FolderEntry>> list(const Path& folder) const override;
    std::string folder_name(const Path& folder) const override;

private:
    struct Node {
        std::shared_ptr<const std::string> bytes; ///< Null for a folder.
        std::uint64_t revision = 0;               ///< Changes with a file's bytes, or a folder's list.
    };
    using Nodes = std::map<Path, Node>;

    /// The node after the last one inside `node`. Paths sort part by part, so a folder's contents follow it.
    Nodes::const_iterator end_of(Nodes::const_iterator node) const;

    mutable std::mutex mutex_;
    Nodes nodes_{{"/", {}}};
    std::uint64_t revision_ = 0;
};

} // namespace glibview
