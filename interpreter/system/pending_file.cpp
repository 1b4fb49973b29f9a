#include "system/pending_file.hpp"

#include <fmt/format.h>
#include <uv.h>

#include <cerrno>
#include <fstream>
#include <random>

namespace glibview::system {
namespace {

Failure cannot_write(const Path& path, std::string_view reason) {
    return {fmt::format("cannot write '{}': {}", to_utf8(path), reason)};
}

/// Without this, a power cut can keep the rename and lose the contents.
int flush_to_disk(const Path& path) {
    uv_fs_t request;
    const int file = uv_fs_open(nullptr, &request, to_utf8(path).c_str(), UV_FS_O_WRONLY, 0, nullptr);
    uv_fs_req_cleanup(&request);
    if (file < 0)
        return file;
    const int result = uv_fs_fdatasync(nullptr, &request, file, nullptr);
    uv_fs_req_cleanup(&request);
    uv_fs_close(nullptr, &request, file, nullptr);
    uv_fs_req_cleanup(&request);
    return result;
}

Status write_at(const Path& path, std::size_t offset, std::string_view bytes) {
    std::fstream file(path, std::ios::binary | std::ios::in | std::ios::out);
    if (file) {
        file.seekp(static_cast<std::streamoff>(offset));
        file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
        file.close();
    }
    if (!file)
        return Failure{std::generic_category().message(errno)};
    return {};
}

/// Adds the part of `bytes` that lies past the file's end, or leaves the file as it was.
Status lengthen(const Path& path, std::string_view bytes) {
    std::error_code error;
    const std::size_t size = std::filesystem::file_size(path, error);
    if (error)
        return Failure{error.message()};
    Status written = write_at(path, size, bytes.substr(std::min(size, bytes.size())));
    if (!written)
        std::filesystem::resize_file(path, size, error);
    return written;
}

Status overwrite(const Path& path, std::string_view bytes) {
    if (Status written = write_at(path, 0, bytes); !written)
        return written;
    std::error_code error;
    std::filesystem::resize_file(path, bytes.size(), error);
    if (error)
        return Failure{error.message()};
    if (const int result = flush_to_disk(path); result < 0)
        return Failure{uv_strerror(result)};
    return {};
}

} // namespace

Result<PendingFile> PendingFile::create(const Path& destination) {
    namespace fs = std::filesystem;
    std::error_code error;
    // A symbolic link's target is replaced, so that the link stays a link.
    const Path target = fs::is_symlink(destination, error) ? fs::canonical(destination, error) : destination;
    const Path& file = target.empty() ? destination : target;
    if (const auto status = fs::status(file, error); fs::exists(status)) {
        if (!fs::is_regular_file(status))
            return cannot_write(destination, "it is not an ordinary file");
        if ((status.permissions() & fs::perms::owner_write) == fs::perms::none)
            return cannot_write(destination, "it is read-only");
    }
    Path temporary = file.parent_path() / fmt::format(".glibview-{:08x}", std::random_device()());
    temporary += destination.extension();
    if (!std::ofstream(temporary, std::ios::binary))
        return cannot_write(destination, std::generic_category().message(errno));
    return PendingFile(file, temporary);
}

PendingFile::PendingFile(Path destination, Path temporary)
    : destination_(std::move(destination)), temporary_(std::move(temporary)) {}

PendingFile::PendingFile(PendingFile&& other) noexcept
    : destination_(std::move(other.destination_)), temporary_(std::exchange(other.temporary_, {})) {}

PendingFile::~PendingFile() {
    std::error_code ignored;
    if (!temporary_.empty())
        std::filesystem::remove(temporary_, ignored);
}

Status PendingFile::write(std::string_view bytes) {
    std::ofstream file(temporary_, std::ios::binary);
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();
    if (!file)
        return cannot_write(destination_, std::generic_category().message(errno));
    return {};
}

Status PendingFile::copy_from(const Path& source) {
    std::error_code error;
    std::filesystem::remove(temporary_, error);
    std::filesystem::create_hard_link(source, temporary_, error);
    if (!error)
        return {};
    std::ifstream from(source, std::ios::binary);
    std::ofstream to(temporary_, std::ios::binary);
    to << from.rdbuf();
    to.close();
    const int reason = errno;
    // A stream that fails after its first byte may only stop short.
    if (!to || std::filesystem::file_size(temporary_, error) != std::filesystem::file_size(source, error))
        return cannot_write(destination_, std::generic_category().message(reason));
    return {};
}

Status PendingFile::commit() {
    std::error_code error;
    if (const auto earlier = std::filesystem::status(destination_, error); std::filesystem::exists(earlier)) {
        if (const int result = flush_to_disk(temporary_); result < 0)
            return cannot_write(destination_, uv_strerror(result));
        std::filesystem::permissions(temporary_, earlier.permissions(), error);
    }
    std::filesystem::rename(temporary_, destination_, error);
    if (error)
        return cannot_write(destination_, error.message());
    temporary_.clear();
    return {};
}

Status commit_all(std::span<PendingFile> files) {
    for (PendingFile& file : files) {
        if (Status committed = file.commit(); !committed)
            return committed;
    }
    return {};
}

Status write_file_atomically(const Path& path, std::string_view bytes) {
    auto file = PendingFile::create(path);
    if (!file)
        return file.failure();
    if (auto written = file->write(bytes); !written)
        return written;
    return file->commit();
}

Status rewrite_file(const Path& path, std::string_view bytes) {
    std::error_code error;
    if (std::filesystem::hard_link_count(path, error) < 2 || error)
        return write_file_atomically(path, bytes);

    // A complete copy stays on the disk while the file itself is being overwritten.
    auto backup = PendingFile::create(path);
    if (!backup)
        return backup.failure();
    if (Status written = backup->write(bytes); !written)
        return written;
    if (const int result = flush_to_disk(backup->temporary()); result < 0)
        return cannot_write(path, uv_strerror(result));

    // The file is lengthened first, so that a full disk is noticed before any old byte is lost.
    if (const Status lengthened = lengthen(path, bytes); !lengthened)
        return cannot_write(path, lengthened.error());
    const Status overwritten = overwrite(path, bytes);
    if (overwritten)
        return {};
    if (Status committed = backup->commit(); !committed)
        return committed;
    return Failure{fmt::format("saved '{}', but not its other hard links, which may be damaged: {}",
                               to_utf8(path), overwritten.error())};
}

} // namespace glibview::system
