#include "archive/zip_buffer.hpp"

#include <algorithm>

namespace glibview {
namespace {

uLong read_buffer(voidpf /*opaque*/, voidpf stream, void* to, uLong size) {
    ZipBuffer& buffer = *static_cast<ZipBuffer*>(stream);
    const std::size_t count = buffer.input.copy(static_cast<char*>(to), size, buffer.position);
    buffer.position += count;
    return static_cast<uLong>(count);
}

uLong write_buffer(voidpf /*opaque*/, voidpf stream, const void* from, uLong size) {
    ZipBuffer& buffer = *static_cast<ZipBuffer*>(stream);
    buffer.output.replace(buffer.position, size, static_cast<const char*>(from), size);
    buffer.position += size;
    return size;
}

long seek_in_buffer(voidpf /*opaque*/, voidpf stream, ZPOS64_T offset, int origin) {
    ZipBuffer& buffer = *static_cast<ZipBuffer*>(stream);
    const std::size_t size = std::max(buffer.input.size(), buffer.output.size());
    const std::size_t from = origin == ZLIB_FILEFUNC_SEEK_SET   ? 0
                             : origin == ZLIB_FILEFUNC_SEEK_CUR ? buffer.position
                                                                : size;
    if (offset > size - from)
        return -1;
    buffer.position = from + static_cast<std::size_t>(offset);
    return 0;
}

} // namespace

zlib_filefunc64_def ZipBuffer::functions() {
    const auto open = [](voidpf opaque, const void*, int) { return opaque; };
    const auto tell = [](voidpf, voidpf stream) -> ZPOS64_T {
        return static_cast<ZipBuffer*>(stream)->position;
    };
    const auto succeed = [](voidpf, voidpf) { return 0; };
    return {open, read_buffer, write_buffer, tell, seek_in_buffer, succeed, succeed, this};
}

} // namespace glibview
