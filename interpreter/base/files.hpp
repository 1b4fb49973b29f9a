#pragma once

#include "base/path.hpp"
#include "base/result.hpp"

#include <cstdint>
#include <istream>
#include <memory>
#include <vector>

namespace glibview {

/// Differs whenever a file or folder has been written, replaced, made or removed.
struct FileStamp {
    bool exists = false;
    std::uint64_t identity = 0;
    std::uint64_t size = 0;
    std::int64_t written_ns = 0;
    std::int64_t changed_ns = 0;
    /// On a disk that keeps only whole seconds, another write could still get the same time. So the stamp
    /// also changes when that is no longer so.
    bool is_unsettled = false;

    bool operator==(const FileStamp&) const = default;
};

/// A stream, so that a large model is never in memory as text. It need not be able to seek.
struct OpenFile {
    std::unique_ptr<std::istream> stream; ///< Its bad() tells of a failure on the way.
    std::uint64_t size = 0;
};

struct FolderEntry {
    std::string name;
    bool is_folder = false;
};

/// The one way to read anything: the disk, or files in memory. Any thread may call it. Names are matched as
/// the implementation pleases; find_file is what forgives a letter's case. An empty path is the folder ".".
class Files {
public:
    virtual ~Files() = default;

    virtual FileStamp stamp(const Path& path) const = 0;

    /// Only an ordinary file is opened. A failure names it.
    virtual Result<OpenFile> open(const Path& file) const = 0;

    /// In no particular order.
    virtual Result<std::vector<FolderEntry>> list(const Path& folder) const = 0;

    /// A folder as messages name it.
    virtual std::string folder_name(const Path& folder) const = 0;
};

/// Refuses a file of more than `limit` bytes.
Result<OpenFile> open_file(const Files& files, const Path& path, std::size_t limit);

Result<std::string> read_file(const Files& files, const Path& path, std::size_t limit);

/// For implementations, so that all say the same.
Failure cannot_read(const Path& path, std::string_view reason);
Failure folder_is_no_file(const Path& path);

} // namespace glibview
