#include "output/numbered_name.hpp"

#include <charconv>

namespace glibview::output {
namespace {

/// The frame number in `file_name`, at the position that `name` gives it, or 0 if there is none.
std::size_t number_in(const std::string& file_name, const FrameNamePattern& name) {
    const std::size_t start = to_utf8(name.name_prefix.filename()).size();
    std::size_t number = 0;
    if (file_name.size() > start + name.name_suffix.size())
        std::from_chars(&file_name[start], &file_name[file_name.size() - name.name_suffix.size()], number);
    return number;
}

} // namespace

bool would_overwrite(const Path& output_name, const Path& file) {
    namespace fs = std::filesystem;
    const auto is_the_file = [&](const Path& path) {
        std::error_code ignored;
        return fs::equivalent(path, file, ignored);
    };
    const auto name = parse_frame_pattern(output_name);
    if (!name)
        return is_the_file(output_name);

    // The folder's listing only suggests numbers. The file system compares the files, by its own rules for
    // letter case.
    std::error_code error;
    fs::directory_iterator entry(output_name.has_parent_path() ? output_name.parent_path() : ".", error);
    for (; !error && entry != fs::directory_iterator(); entry.increment(error)) {
        const std::size_t number = number_in(to_utf8(entry->path().filename()), *name);
        if (number > 0 && is_the_file(name->path_for(number)))
            return true;
    }
    return false;
}

} // namespace glibview::output
