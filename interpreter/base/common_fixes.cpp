#include "base/common_fixes.hpp"

#include "base/source.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

namespace glibview {

std::vector<Fix> spelling_fixes(const Location& where, std::string_view name,
                                std::span<const std::string> candidates) {
    if (auto closest = closest_name(name, candidates))
        return {replacement(where, std::move(*closest))};
    return {};
}

Fix line_insertion_below(const Location& where, std::string_view line) {
    const SourceFile& file = *where.file;
    int number = where.line() == 0 ? file.line_count() : where.end().line();
    while (number > 1 && trimmed(file.line_text(number)).empty())
        --number;
    const std::string_view above = file.line_text(number);
    const std::string_view line_end = file.text().find("\r\n") != std::string::npos ? "\r\n" : "\n";
    // A blank line stops a backslash from joining the new line to the one above.
    const std::string_view gap = above.find('\\') != std::string_view::npos ? line_end : "";
    return insertion_before({where.file, file.line_start(number) + above.size()},
                            fmt::format("{}{}{}", gap, line_end, line));
}

} // namespace glibview
