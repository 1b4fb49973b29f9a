#include "output/numbered_name.hpp"

#include "base/text.hpp"
#include "output/write_picture.hpp"
#include "system/disk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <span>

namespace glibview::output {

Path FrameNamePattern::path_for(std::size_t number) const {
    Path path = name_prefix;
    return path += to_path(fmt::format("{:0{}}{}", number, std::max(digits, 1), name_suffix));
}

std::vector<Path> FrameNamePattern::files_after(std::size_t last) const {
    const std::size_t start = to_utf8(name_prefix.filename()).size();
    const auto entries = system::disk().list(name_prefix.parent_path());
    std::vector<std::size_t> numbers;
    for (const FolderEntry& entry : entries ? std::span(*entries) : std::span<const FolderEntry>()) {
        const std::string& name = entry.name;
        std::size_t number = 0;
        if (name.size() > start + name_suffix.size())
            std::from_chars(&name[start], name.data() + name.size() - name_suffix.size(), number);
        if (number > last && to_utf8(path_for(number).filename()) == name)
            numbers.push_back(number);
    }
    std::ranges::sort(numbers);
    std::vector<Path> files(numbers.size());
    std::ranges::transform(numbers, files.begin(), [this](std::size_t number) { return path_for(number); });
    return files;
}

std::optional<FrameNamePattern> parse_frame_pattern(const Path& path) {
    if (!is_picture_name(path))
        return std::nullopt;
    const std::string name = to_utf8(path.filename());
    for (std::size_t start = name.find('%'); start != std::string::npos; start = name.find('%', start + 1)) {
        const std::size_t end = name.find_first_not_of("0123456789", start + 1);
        if (end == std::string::npos || name[end] != 'd' || end - start > 3)
            continue;
        if (std::isalpha(static_cast<unsigned char>(name[end + 1])) != 0)
            continue; // "50%diffuse.png"
        const double digits = parse_number(name.substr(start + 1, end - start - 1)).value_or(0);
        return FrameNamePattern{path.parent_path() / to_path(name.substr(0, start)), static_cast<int>(digits),
                                name.substr(end + 1)};
    }
    return std::nullopt;
}

} // namespace glibview::output
