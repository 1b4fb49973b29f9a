#pragma once

#include <minizip/ioapi.h>

#include <istream>
#include <ostream>
#include <type_traits>

namespace glibview::archive {

/// The callbacks by which Minizip reads a std::istream, or writes a std::ostream, as if it were a file. The
/// stream must be able to seek, and must outlive the zip.
template <class Stream>
zlib_filefunc64_def minizip_callbacks(Stream& file) {
    constexpr bool is_input = std::is_base_of_v<std::istream, Stream>;
    constexpr std::ios::openmode side = is_input ? std::ios::in : std::ios::out;
    zlib_filefunc64_def callbacks{.opaque = &file};
    callbacks.zopen64_file = [](voidpf opaque, const void*, int) { return opaque; };
    callbacks.zclose_file = callbacks.zerror_file = [](voidpf, voidpf) { return 0; };
    callbacks.ztell64_file = [](voidpf, voidpf stream) -> ZPOS64_T {
        return static_cast<Stream*>(stream)->rdbuf()->pubseekoff(0, std::ios::cur, side);
    };
    callbacks.zseek64_file = [](voidpf, voidpf stream, ZPOS64_T offset, int origin) {
        const auto from = origin == ZLIB_FILEFUNC_SEEK_SET   ? std::ios::beg
                          : origin == ZLIB_FILEFUNC_SEEK_CUR ? std::ios::cur
                                                             : std::ios::end;
        const std::streamoff reached = static_cast<Stream*>(stream)->rdbuf()->pubseekoff(
            static_cast<std::streamoff>(offset), from, side);
        return reached < 0 ? -1L : 0L;
    };
    if constexpr (is_input) {
        callbacks.zread_file = [](voidpf, voidpf stream, void* to, uLong size) {
            Stream& input = *static_cast<Stream*>(stream);
            input.clear();
            return static_cast<uLong>(
                input.read(static_cast<char*>(to), static_cast<std::streamsize>(size)).gcount());
        };
    } else {
        callbacks.zwrite_file = [](voidpf, voidpf stream, const void* from, uLong size) -> uLong {
            Stream& output = *static_cast<Stream*>(stream);
            return output.write(static_cast<const char*>(from), static_cast<std::streamsize>(size)) ? size
                                                                                                    : 0;
        };
    }
    return callbacks;
}

} // namespace glibview::archive
