#pragma once

#include "base/result.hpp"

#include <cstdint>
#include <istream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace glibview::archive {

/// The offset of an entry in a zip's central directory. It is valid for any reader of the same bytes.
struct ZipEntryOffset {
    std::uint64_t offset = 0;

    auto operator<=>(const ZipEntryOffset&) const = default;
};

struct ZipEntry {
    std::string path; ///< The path that entry_path() gives.
    ZipEntryOffset place;
    /// The unpacked size that the directory claims. No more than this is ever unpacked.
    std::uint64_t size = 0;
    bool is_link = false; ///< True for a symbolic link, whose bytes are the path that it leads to.
};

struct ZipDirectory {
    std::vector<ZipEntry> entries;
    Status name_status; ///< The failure of the first entry that was left out because of its name.
};

/// Reads a zip's entries on demand, on one thread at a time. The message of a failure calls the zip "it".
class ZipReader {
public:
    /// The stream must be able to seek.
    static Result<ZipReader> open(std::unique_ptr<std::istream> stream);

    /// Fails if there are more than `most` entries.
    Result<ZipDirectory> list(std::size_t most);

    /// Fails if the entry has a password, or an unknown compression method.
    Status can_unpack(ZipEntryOffset place);
    Result<std::string> unpack(ZipEntryOffset place);

private:
    std::unique_ptr<std::istream> stream_;
    std::unique_ptr<void, int (*)(void*)> archive_{nullptr, nullptr}; ///< Null for an empty zip.
};

/// Converts the name of a zip's entry to a safe UTF-8 path. A folder's path ends in "/". The path is empty
/// for the metadata files that macOS adds.
Result<std::string> entry_path(std::string_view name);

} // namespace glibview::archive
