#include "output/numbered_name.hpp"

#include "base/text.hpp"
#include "output/write_picture.hpp"
#include "system/disk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <span>

namespace glibview {

Path NumberedName::with(std::size_t number) const {
    Path path = before;
    return path += to_path(fmt::format("{:0{}}{}", number, std::max(digits, 1), after));
}

std::vector<Path> NumberedName::files_after(std::size_t last) const {
    const std::size_t start = to_utf8(before.filename()).size();
    const auto entries = disk().list(before.parent_path());
    std::vector<std::size_t> numbers;
    for (const FolderEntry& entry : entries ? std::span(*entries) : std::span<const FolderEntry>()) {
        const std::string& name = entry.name;
        std::size_t number = 0;
        if (name.size() > start + after.size())
            std::from_chars(&name[start], name.data() + name.size() - after.size(), number);
        if (number > last && to_utf8(with(number).filename()) == name)
            numbers.push_back(number);
    }
    std::ranges::sort(numbers);
    std::vector<Path> files(numbers.size());
    std::ranges::transform(numbers, files.begin(), [this](std::size_t number) { return with(number); });
    return files;
}

std::optional<NumberedName> numbered_name(const Path& path) {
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
        return NumberedName{path.parent_path() / to_path(name.substr(0, start)), static_cast<int>(digits),
                            name.substr(end + 1)};
    }
    return std::nullopt;
}

} // namespace glibview
