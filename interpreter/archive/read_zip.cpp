#include "archive/entry_name.hpp"
#include "archive/zip.hpp"
#include "archive/zip_buffer.hpp"
#include "base/limits.hpp"
#include "base/memory_files.hpp"
#include "base/printable.hpp"

#include <fmt/format.h>
#include <minizip/unzip.h>

#include <array>

namespace glibview {
namespace {

Failure damaged_zip() {
    return {"it is damaged, or is no zip"};
}

/// The size that an entry claims costs no memory until its bytes have come.
Result<std::string> unpack_entry(unzFile archive, const unz_file_info64& entry, std::string_view name) {
    if ((entry.flag & 1U) != 0)
        return Failure{"it has a password; zip the files again with none"};
    if (entry.compression_method != 0 && entry.compression_method != Z_DEFLATED)
        return Failure{fmt::format("'{}' in it is packed by an unusual method; unzip it, and use the folder",
                                   printable(name))};
    if (unzOpenCurrentFile(archive) != UNZ_OK)
        return damaged_zip();
    std::string bytes;
    std::array<char, 16384> piece{};
    int count = 0;
    while ((count = unzReadCurrentFile(archive, piece.data(), piece.size())) > 0)
        bytes.append(piece.data(), static_cast<std::size_t>(count));
    if (unzCloseCurrentFile(archive) != UNZ_OK || count < 0 || bytes.size() != entry.uncompressed_size)
        return Failure{fmt::format("'{}' in it is damaged", printable(name))};
    return bytes;
}

Status take_entry(unzFile archive, MemoryFiles& files, std::uint64_t& room) {
    unz_file_info64 entry{};
    std::array<char, limits::zip_name_bytes + 1> name{};
    if (unzGetCurrentFileInfo64(archive, &entry, name.data(), limits::zip_name_bytes, nullptr, 0, nullptr,
                                0) != UNZ_OK)
        return damaged_zip();
    if (entry.size_filename > limits::zip_name_bytes)
        return Failure{fmt::format("a name in it is past the limit of {} bytes", limits::zip_name_bytes)};
    const auto path = entry_path(name.data());
    if (!path)
        return path.failure();
    if (path->empty())
        return {};
    if (entry.uncompressed_size > room)
        return Failure{fmt::format("unpacked, it is larger than the limit of {} MB",
                                   limits::zip_bytes / limits::megabyte)};
    room -= entry.uncompressed_size;
    auto bytes = unpack_entry(archive, entry, *path);
    if (!bytes)
        return bytes.failure();
    files.write(to_path(*path), std::move(*bytes));
    return {};
}

} // namespace

Result<std::unique_ptr<Files>> read_zip(std::string_view zip) {
    auto files = std::make_unique<MemoryFiles>();
    constexpr std::size_t empty_zip_bytes = 22; // Minizip takes that one for damaged.
    if (zip.size() == empty_zip_bytes && zip.starts_with("PK\5\6"))
        return std::unique_ptr<Files>(std::move(files));

    ZipBuffer buffer{.input = zip};
    zlib_filefunc64_def functions = buffer.functions();
    const std::unique_ptr<void, decltype(&unzClose)> archive(unzOpen2_64("", &functions), unzClose);
    unz_global_info64 directory{};
    if (!archive || unzGetGlobalInfo64(archive.get(), &directory) != UNZ_OK || directory.number_entry == 0)
        return damaged_zip();
    if (directory.number_entry > limits::zip_entries)
        return Failure{fmt::format("it holds more than the limit of {} files", limits::zip_entries)};

    std::uint64_t room = limits::zip_bytes;
    for (std::size_t index = 0; index < directory.number_entry; ++index) {
        if (index > 0 && unzGoToNextFile(archive.get()) != UNZ_OK)
            return damaged_zip();
        if (const Status taken = take_entry(archive.get(), *files, room); !taken)
            return taken.failure();
    }
    return std::unique_ptr<Files>(std::move(files));
}

} // namespace glibview
