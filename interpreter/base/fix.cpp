#include "base/fix.hpp"

#include "base/source.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview {

Fix replacement(const Location& where, std::string text) {
    std::string title = fmt::format("Write '{}'", trimmed(text));
    return {std::move(title), {{where, std::move(text)}}};
}

Fix insertion_before(const Location& where, std::string text) {
    std::string title = fmt::format("Add '{}'", trimmed(text));
    return {std::move(title), {{{where.file, where.offset, 0}, std::move(text)}}};
}

Fix insertion_after(const Location& where, std::string text) {
    return insertion_before(where.end(), std::move(text));
}

Fix removal(const Location& where) {
    return {fmt::format("Remove '{}'", trimmed(where.text())), {{where, ""}}};
}

Fix line_insertion_above(const Location& where, std::string_view line) {
    const SourceFile& file = *where.file;
    const int number = std::max(where.line(), 1);
    const std::string_view below = file.line_text(number);
    const std::string_view indent = below.substr(0, below.find_first_not_of(" \t"));
    return insertion_before({where.file, file.line_start(number)},
                            fmt::format("{}{}{}", indent, line, file.line_end()));
}

std::string edited_text(const SourceFile& file, std::span<const TextEdit> edits) {
    std::vector<TextEdit> own;
    std::ranges::copy_if(edits, std::back_inserter(own),
                         [&](const TextEdit& edit) { return edit.where.file->path() == file.path(); });
    std::ranges::stable_sort(own, {}, [](const TextEdit& edit) { return edit.where.offset; });
    std::string text;
    std::size_t copied = 0;
    for (const TextEdit& edit : own) {
        if (edit.where.offset < copied)
            continue;
        text.append(file.text(), copied, edit.where.offset - copied) += edit.text;
        copied = edit.where.end().offset;
    }
    return text.append(file.text(), copied);
}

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
    // A blank line stops a backslash from joining the new line to the one above.
    const std::string_view gap = above.find('\\') != std::string_view::npos ? file.line_end() : "";
    return insertion_before({where.file, file.line_start(number) + above.size()},
                            fmt::format("{}{}{}", gap, file.line_end(), line));
}

} // namespace glibview
