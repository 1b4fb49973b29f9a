#pragma once

#include <minizip/ioapi.h>

#include <string>
#include <string_view>

namespace glibview {

/// What minizip takes for a file. It reads `input`, or writes `output`.
struct ZipBuffer {
    std::string_view input;
    std::string output;
    std::size_t position = 0;

    /// They point to this object.
    zlib_filefunc64_def functions();
};

} // namespace glibview
