#pragma once

#include "archive/zip_reader.hpp"
#include "base/files.hpp"

#include <mutex>
#include <span>

namespace glibview::archive {

/// The location of a file's bytes: a file on disk, or an entry of that zip, or an entry of a zip inside it,
/// and so on.
struct StoredFile {
    Path file;
    std::vector<ZipEntryOffset> entry_offsets;
    std::uint64_t size = 0;

    bool operator==(const StoredFile&) const = default;
};

/// Reads files out of nested zips, without writing anything to disk. The zips that led to the last file stay
/// open. Any thread may call it. The message of a failure inside a zip calls the zip "it".
class NestedZipReader {
public:
    /// `files` must outlive this object, and their streams must be able to seek.
    explicit NestedZipReader(const Files& files) : files_(files) {}

    /// Lists the entries of a zip. Fails if there are more than `most`.
    Result<ZipDirectory> list(const StoredFile& zip, std::size_t most);

    Result<std::string> read(const StoredFile& stored);

    /// An entry is unpacked when it is first read, so one that is too large can be refused before that. The
    /// stream must not outlive this object.
    Result<OpenFile> open(const StoredFile& stored);

private:
    Result<ZipReader*> open_nested_zip(const Path& file, std::span<const ZipEntryOffset> places);
    Result<ZipReader*> zip_containing(const StoredFile& entry);

    const Files& files_;
    std::mutex mutex_;
    Path open_file_;
    /// Each open zip, with its offset in the one that holds it.
    std::vector<std::pair<ZipEntryOffset, ZipReader>> open_zips_;
};

} // namespace glibview::archive
