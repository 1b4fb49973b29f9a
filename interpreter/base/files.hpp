#pragma once

// base/ holds what every other layer needs: files, source text, locations and diagnostics. Start with Files,
// below. No loader opens a path on the disk itself. It asks a Files, which may be the disk, a zip, or a map
// of strings in a test or a browser. A text file becomes a SourceFile (source.hpp), and everything that is
// parsed from it keeps a Location (location.hpp). A problem that is found much later can then become a
// Diagnostic (diagnostic.hpp) that points to its line and carries its fix. Errors are values (result.hpp):
// bad input throws no exception.

#include "base/path.hpp"
#include "base/result.hpp"

#include <cstdint>
#include <istream>
#include <memory>
#include <vector>

namespace glibview {

/// A summary of a file's metadata, which changes whenever the file or folder is written, replaced,
/// made or removed.
struct FileStamp {
    bool exists = false;
    std::uint64_t identity = 0;
    std::uint64_t size = 0;
    std::int64_t written_ns = 0;
    std::int64_t changed_ns = 0;
    /// True if the file was written so recently that another write could get the same time, as on a disk that
    /// keeps only whole seconds. The stamp changes when this becomes false, so such a write is not missed.
    bool is_racy = false;

    bool operator==(const FileStamp&) const = default;
};

/// A file that is open for reading. It is a stream, so that a large model is never in memory as text. The
/// stream may be unable to seek.
struct OpenFile {
    std::unique_ptr<std::istream> stream; ///< bad() is true after a read error.
    std::uint64_t size = 0;
};

struct FolderEntry {
    std::string name;
    bool is_folder = false;
};

/// A read-only file system: the disk, a zip, or files in memory. All reading goes through it, from any
/// thread. An implementation may or may not ignore letter case; find_file() always does. An empty path is the
/// folder ".".
class Files {
public:
    virtual ~Files() = default;

    virtual FileStamp stamp(const Path& path) const = 0;

    /// Opens a regular file, and refuses anything else. A failure's message names the file.
    virtual Result<OpenFile> open(const Path& file) const = 0;

    /// Lists a folder, in no particular order.
    virtual Result<std::vector<FolderEntry>> list(const Path& folder) const = 0;

    /// A folder as messages name it.
    virtual std::string folder_name(const Path& folder) const = 0;
};

/// Refuses a file of more than `limit` bytes.
Result<OpenFile> open_file(const Files& files, const Path& path, std::size_t limit);

Result<std::string> read_file(const Files& files, const Path& path, std::size_t limit);

/// These two failures are shared, so that every implementation of Files has the same wording.
Failure cannot_read(const Path& path, std::string_view reason);
Failure is_a_folder_failure(const Path& path);

} // namespace glibview
