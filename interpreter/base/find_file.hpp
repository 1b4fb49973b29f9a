#pragma once

#include "base/files.hpp"

#include <optional>
#include <span>
#include <vector>

namespace glibview {

struct FileSearch {
    Result<Path> found;
    /// The folders that were searched and lacked the file.
    /// If it appears in one of them, the result may change.
    std::vector<Path> searched_folders = {};
    /// The failure's message, without the "did you mean" part.
    std::string not_found_message = {};
    /// The whole name with its near match put in. Empty if no file has a similar name.
    std::string suggestion = {};
};

/// Finds a file named as Windows allows: in any letter case, with either slash. Its accents may be stored
/// as a Mac stores them. It looks from `home`, and then in each of `others`, where the file may also lie
/// without the folders in its name. A failure says where it looked, and names a near match.
FileSearch find_file(const Files& files, std::string_view name, const Path& home,
                     std::span<const Path> others = {});

/// A folder as a message names it: in quotes, or for the top of a page's files, which has no name, in words.
std::string folder_in_words(const Files& files, const Path& folder);

/// The relative path from `home` to a file that find_file() just misses: one in `home` itself, one folder
/// down, or one or two folders up. Any folders in `name` are ignored.
std::optional<Path> find_nearby(const Files& files, std::string_view name, const Path& home);

} // namespace glibview
