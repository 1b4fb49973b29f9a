#include "archive/zip_reader.hpp"

#include "archive/entry_name.hpp"
#include "base/limits.hpp"
#include "base/printable.hpp"

#include <fmt/format.h>
#include <minizip/unzip.h>

#include <array>

namespace glibview {
namespace {

Failure damaged_zip() {
    return {"it is damaged, or is no zip"};
}

std::istream& cleared_stream(voidpf stream) {
    std::istream& input = *static_cast<std::istream*>(stream);
    input.clear();
    return input;
}

zlib_filefunc64_def stream_functions(std::istream& input) {
    const auto open = [](voidpf opaque, const void*, int) { return opaque; };
    const auto read = [](voidpf, voidpf stream, void* to, uLong size) {
        return static_cast<uLong>(
            cleared_stream(stream).read(static_cast<char*>(to), static_cast<std::streamsize>(size)).gcount());
    };
    const auto tell = [](voidpf, voidpf stream) -> ZPOS64_T { return cleared_stream(stream).tellg(); };
    const auto seek = [](voidpf, voidpf stream, ZPOS64_T offset, int origin) {
        const auto from = origin == ZLIB_FILEFUNC_SEEK_SET   ? std::ios::beg
                          : origin == ZLIB_FILEFUNC_SEEK_CUR ? std::ios::cur
                                                             : std::ios::end;
        return cleared_stream(stream).seekg(static_cast<std::streamoff>(offset), from) ? 0L : -1L;
    };
    const auto succeed = [](voidpf, voidpf) { return 0; };
    return {open, read, nullptr, tell, seek, succeed, succeed, &input};
}

/// Minizip takes that one for damaged.
bool is_empty_zip(std::istream& input) {
    constexpr std::size_t empty_zip_bytes = 22;
    std::array<char, empty_zip_bytes + 1> start{};
    return input.read(start.data(), start.size()).gcount() == empty_zip_bytes &&
           std::string_view(start.data(), 4) == "PK\5\6";
}

struct EntryHeader {
    unz_file_info64 info{};
    std::array<char, limits::zip_name_bytes + 1> name{};

    bool read(unzFile archive) {
        return unzGetCurrentFileInfo64(archive, &info, name.data(), limits::zip_name_bytes, nullptr, 0,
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

    /// Unix keeps a file's mode in the upper half.
    bool is_link() const { return (info.external_fa >> 16U & 0170000U) == 0120000U; }
};

Result<EntryHeader> go_to_entry(unzFile archive, ZipPlace place) {
    const unz64_file_pos position{place.offset, place.number};
    EntryHeader header;
    if (unzGoToFilePos64(archive, &position) != UNZ_OK || !header.read(archive))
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
    zlib_filefunc64_def functions = stream_functions(*reader.stream_);
    reader.archive_ = {unzOpen2_64("", &functions), unzClose};
    if (!reader.archive_)
        return damaged_zip();
    return reader;
}

Result<ZipDirectory> ZipReader::list(std::size_t most) {
    ZipDirectory directory;
    if (!archive_)
        return directory;
    unz_global_info64 whole{};
    if (unzGetGlobalInfo64(archive_.get(), &whole) != UNZ_OK || whole.number_entry == 0)
        return damaged_zip();
    if (whole.number_entry > most)
        return Failure{fmt::format("it holds more than the limit of {} files", most)};

    for (std::size_t index = 0; index < whole.number_entry; ++index) {
        EntryHeader header;
        unz64_file_pos position{};
        if ((index == 0 ? unzGoToFirstFile : unzGoToNextFile)(archive_.get()) != UNZ_OK ||
            !header.read(archive_.get()) || unzGetFilePos64(archive_.get(), &position) != UNZ_OK)
            return damaged_zip();
        auto path = header.path();
        if (!path && directory.names)
            directory.names = path.failure();
        if (path && !path->empty())
            directory.entries.push_back({std::move(*path),
                                         {position.pos_in_zip_directory, position.num_of_file},
                                         header.info.uncompressed_size,
                                         header.is_link()});
    }
    return directory;
}

Status ZipReader::can_unpack(ZipPlace place) {
    const auto header = go_to_entry(archive_.get(), place);
    return header ? Status() : header.failure();
}

Result<std::string> ZipReader::unpack(ZipPlace place) {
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

} // namespace glibview
