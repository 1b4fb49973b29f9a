#include "output/numbered_name.hpp"

#include "base/text.hpp"
#include "output/write_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace glibview {

Path NumberedName::with(std::size_t number) const {
    Path path = before;
    return path += to_path(fmt::format("{:0{}}{}", number, std::max(digits, 1), after));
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
