#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace glibview {

using Path = std::filesystem::path;

/// Text is UTF-8 everywhere. Windows' paths are not, so convert only with these two.
Path to_path(std::string_view utf8);
std::string to_utf8(const Path& path);

/// The extension in lower case, such as ".png" for "Shot.PNG".
std::string lower_case_extension(const Path& path);

inline bool is_glib_name(const Path& path) {
    return lower_case_extension(path) == ".glib";
}

} // namespace glibview
