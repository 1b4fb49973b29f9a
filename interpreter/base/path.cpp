#include "base/path.hpp"

#include "base/text.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

namespace glibview {

Path to_path(std::string_view utf8) {
#ifdef _WIN32
    // Unlike the library's own conversion, this replaces bytes that are not UTF-8 instead of throwing.
    const int size = static_cast<int>(utf8.size());
    std::wstring wide(utf8.size(), L'\0');
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, wide.data(), size));
    return wide;
#else
    return utf8;
#endif
}

std::string to_utf8(const Path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::string lower_case_extension(const Path& path) {
    return lower_case(to_utf8(path.extension()));
}

} // namespace glibview
