#pragma once

#include "base/files.hpp"

#include <map>
#include <mutex>

namespace glibview {

/// Files that are on no disk. Every path starts at the root, "/", and letter case counts. A folder is there
/// for as long as a file is in it. One thread may write while others read.
class MemoryFiles final : public Files {
public:
    /// Makes the file or replaces it, and with it any folder of its name or file of its folders' names.
    void write(const Path& file, std::string bytes);
    /// A file, or a folder with all that is in it.
    void remove(const Path& path);

    FileStamp stamp(const Path& path) const override;
    /// The stream keeps the bytes that the file has now.
    Result<OpenFile> open(const Path& file) const override;
    Result<std::vector<FolderEntry>> list(const Path& folder) const override;
    std::string folder_name(const Path& folder) const override;

private:
    struct Node {
        std::shared_ptr<const std::string> bytes; ///< Null for a folder.
        std::uint64_t revision = 0;               ///< Of its bytes, or of a folder's list.
    };
    using Nodes = std::map<Path, Node>;

    /// Paths sort part by part, so all that is in a folder follows it.
    Nodes::const_iterator end_of(Nodes::const_iterator node) const;

    mutable std::mutex mutex_;
    Nodes nodes_{{"/", {}}};
    std::uint64_t revision_ = 0;
};

} // namespace glibview
