#pragma once

#include "archive/zip_reader.hpp"
#include "base/files.hpp"

#include <mutex>
#include <span>

namespace glibview {

/// Where some bytes are: a file, or an entry of that zip, or an entry of that entry, and so on.
struct StoredFile {
    Path file;
    std::vector<ZipPlace> places;
    std::uint64_t size = 0;

    bool operator==(const StoredFile&) const = default;
};

/// Reads stored files, with nothing written anywhere. It keeps open the zips that led to the last. Any thread
/// may call it. A failure inside a zip is a sentence about "it", the zip.
class Unpacker {
public:
    /// `files` must outlive it, and their streams must be able to seek.
    explicit Unpacker(const Files& files) : files_(files) {}

    /// Of a zip.
    Result<ZipDirectory> list(const StoredFile& zip, std::size_t most);

    Result<std::string> read(const StoredFile& stored);

    /// An entry is unpacked when it is first read, so one that is too large can be refused before that. The
    /// stream must not outlive this object.
    Result<OpenFile> open(const StoredFile& stored);

private:
    Result<ZipReader*> enter(const Path& file, std::span<const ZipPlace> places);
    Result<ZipReader*> holder_of(const StoredFile& entry);

    const Files& files_;
    std::mutex mutex_;
    Path open_file_;
    std::vector<std::pair<ZipPlace, ZipReader>> open_zips_; ///< Each with its place in the one before.
};

} // namespace glibview
