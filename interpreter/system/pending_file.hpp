#pragma once

#include "base/files.hpp"

#include <span>

namespace glibview {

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
    /// Gives it the contents of `source`, which stays. On the same disk that takes no more room.
    Status copy_from(const Path& source);
    Status commit();

private:
    PendingFile(Path destination, Path temporary);

    Path destination_;
    Path temporary_;
};

/// In order, up to the first that fails.
Status commit_all(std::span<PendingFile> files);

Status write_file_atomically(const Path& path, std::string_view bytes);

/// Likewise, but a file with several hard links is overwritten where it is, so that they all see the change.
/// If that fails part way, `path` gets a whole file of its own, and the failure says so.
Status rewrite_file(const Path& path, std::string_view bytes);

} // namespace glibview
