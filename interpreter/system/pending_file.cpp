#include "system/pending_file.hpp"

#include <fmt/format.h>
#include <uv.h>

#include <cerrno>
#include <fstream>
#include <random>

namespace glibview {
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

} // namespace

Result<PendingFile> PendingFile::create(const Path& destination) {
    namespace fs = std::filesystem;
    std::error_code error;
    // Through a link, so that the link stays one.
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

} // namespace glibview
