#pragma once

#include "base/files.hpp"

#include <span>

namespace glibview::system {

/// A file that appears whole or not at all. Write to temporary(), then commit(); without a commit the
/// temporary file is removed and an earlier file at the destination is untouched.
class PendingFile {
public:
    /// Fails if the destination is not an ordinary file, or its folder can't be written.
    static Result<PendingFile> create(const Path& destination);

    PendingFile(PendingFile&& other) noexcept;
    PendingFile& operator=(PendingFile&&) = delete;
    ~PendingFile();

    /// An empty hidden file beside the destination, with the same extension.
    const Path& temporary() const { return temporary_; }

    Status write(std::string_view bytes);
    /// Fills the temporary file with the contents of `source`, which is kept. On the same disk, that takes no
    /// more space.
    Status copy_from(const Path& source);
    Status commit();

private:
    PendingFile(Path destination, Path temporary);

    Path destination_;
    Path temporary_;
};

/// Commits the files in order, and stops at the first failure.
Status commit_all(std::span<PendingFile> files);

Status write_file_atomically(const Path& path, std::string_view bytes);

/// Writes a file atomically, unless it has several hard links. Such a file is overwritten in place, so that
/// every link sees the change. If that fails part way, `path` gets a complete file of its own, and the
/// failure says so.
Status rewrite_file(const Path& path, std::string_view bytes);

} // namespace glibview::system
