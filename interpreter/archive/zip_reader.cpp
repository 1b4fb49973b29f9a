#include "archive/zip_reader.hpp"

#include "archive/zip_stream.hpp"
#include "base/limits.hpp"
#include "base/printable.hpp"

#include <fmt/format.h>
#include <minizip/unzip.h>

#include <algorithm>
#include <array>

namespace glibview::archive {
namespace {

Failure damaged_zip() {
    return {"it is damaged, or is not a zip"};
}

/// Recognises a zip with no entries, which Minizip would report as damaged.
bool is_empty_zip(std::istream& input) {
    constexpr std::size_t empty_zip_bytes = 22;
    std::array<char, empty_zip_bytes + 1> start{};
    return input.read(start.data(), start.size()).gcount() == empty_zip_bytes &&
           std::string_view(start.data(), 4) == "PK\5\6";
}

struct EntryHeader {
    unz_file_info64 info{};
    std::array<char, limits::zip_name_bytes + 1> name{};

    /// Reads an entry's header, and makes it Minizip's current entry.
    bool read(unzFile archive, ZipEntryOffset place) {
        const unz64_file_pos position{place.offset, 0};
        return unzGoToFilePos64(archive, &position) == UNZ_OK &&
               unzGetCurrentFileInfo64(archive, &info, name.data(), limits::zip_name_bytes, nullptr, 0,
                                       nullptr, 0) == UNZ_OK;
    }

    Result<std::string> path() const {
        if (info.size_filename > limits::zip_name_bytes)
            return Failure{fmt::format("a name in it is past the limit of {} bytes", limits::zip_name_bytes)};
        return entry_path(name.data());
    }

    std::string shown_name() const {
        const auto plain = path();
        return printable(plain ? *plain : name.data());
    }

    std::uint64_t size_in_directory() const {
        constexpr std::uint64_t fixed_bytes = 46;
        return fixed_bytes + info.size_filename + info.size_file_extra + info.size_file_comment;
    }

    /// Unix keeps a file's mode in the upper half.
    bool is_link() const { return (info.external_fa >> 16U & 0170000U) == 0120000U; }
};

Result<EntryHeader> go_to_entry(unzFile archive, ZipEntryOffset place) {
    EntryHeader header;
    if (!header.read(archive, place))
        return damaged_zip();
    if ((header.info.flag & 1U) != 0)
        return Failure{"it has a password; zip the files again with none"};
    if (header.info.compression_method != 0 && header.info.compression_method != Z_DEFLATED)
        return Failure{fmt::format("'{}' in it is packed by an unusual method; unzip it, and use the folder",
                                   header.shown_name())};
    return header;
}

} // namespace

Result<ZipReader> ZipReader::open(std::unique_ptr<std::istream> stream) {
    ZipReader reader;
    reader.stream_ = std::move(stream);
    if (is_empty_zip(*reader.stream_))
        return reader;
    zlib_filefunc64_def callbacks = minizip_callbacks(*reader.stream_);
    reader.archive_ = {unzOpen2_64("", &callbacks), unzClose};
    if (!reader.archive_)
        return damaged_zip();
    return reader;
}

Result<ZipDirectory> ZipReader::list(std::size_t most) {
    ZipDirectory directory;
    if (!archive_)
        return directory;
    unz_global_info64 whole{};
    unz64_file_pos first{};
    if (unzGetGlobalInfo64(archive_.get(), &whole) != UNZ_OK || unzGoToFirstFile(archive_.get()) != UNZ_OK ||
        unzGetFilePos64(archive_.get(), &first) != UNZ_OK)
        return damaged_zip();

    // Without Zip64 the count of entries has 16 bits, and some programs let it overflow. So the directory is
    // read to its end, and the count only checks that.
    constexpr std::uint64_t largest_short_count = 0xFFFF;
    std::uint64_t count = 0;
    ZipEntryOffset place{first.pos_in_zip_directory};
    for (EntryHeader header; header.read(archive_.get(), place); place.offset += header.size_in_directory()) {
        if (std::max<std::uint64_t>(++count, whole.number_entry) > most)
            return Failure{fmt::format("it holds more than the limit of {} files", most)};
        auto path = header.path();
        if (!path && directory.name_status)
            directory.name_status = path.failure();
        if (path && !path->empty())
            directory.entries.push_back(
                {std::move(*path), place, header.info.uncompressed_size, header.is_link()});
    }
    if (whole.number_entry != count && whole.number_entry != (count & largest_short_count) &&
        whole.number_entry != std::min(count, largest_short_count))
        return damaged_zip();
    return directory;
}

Status ZipReader::can_unpack(ZipEntryOffset place) {
    const auto header = go_to_entry(archive_.get(), place);
    return header ? Status() : header.failure();
}

Result<std::string> ZipReader::unpack(ZipEntryOffset place) {
    const auto header = go_to_entry(archive_.get(), place);
    if (!header)
        return header.failure();
    if (unzOpenCurrentFile(archive_.get()) != UNZ_OK)
        return damaged_zip();
    // The size that an entry claims costs no memory until its bytes have come.
    std::string bytes;
    std::array<char, 16384> piece{};
    int count = 0;
    while ((count = unzReadCurrentFile(archive_.get(), piece.data(), piece.size())) > 0)
        bytes.append(piece.data(), static_cast<std::size_t>(count));
    if (unzCloseCurrentFile(archive_.get()) != UNZ_OK || count < 0 ||
        bytes.size() != header->info.uncompressed_size)
        return Failure{fmt::format("'{}' in it is damaged", header->shown_name())};
    return bytes;
}

} // namespace glibview::archive
