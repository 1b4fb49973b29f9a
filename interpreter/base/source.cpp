#include "base/source.hpp"

#include "base/file_kind.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview {

SourceFile::SourceFile(Path path, std::string text) : path_(std::move(path)), text_(std::move(text)) {
    line_starts_.push_back(text_.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    for (std::size_t i = 0; i < text_.size(); ++i) {
        if (text_[i] == '\n' || (text_[i] == '\r' && text_[i + 1] != '\n'))
            line_starts_.push_back(i + 1);
    }
}

std::size_t SourceFile::line_start(int line) const {
    return line_starts_[static_cast<std::size_t>(std::clamp(line, 1, line_count()) - 1)];
}

std::string_view SourceFile::line_text(int line) const {
    const std::string_view rest = std::string_view(text_).substr(line_start(line));
    return rest.substr(0, rest.find_first_of("\r\n"));
}

int SourceFile::line_at(std::size_t offset) const {
    return std::max(1,
                    static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin()));
}

std::string_view SourceFile::line_end() const {
    if (text_.find("\r\n") != std::string::npos)
        return "\r\n";
    return line_count() > 1 && text_[line_start(2) - 1] == '\r' ? "\r" : "\n";
}

Source make_source(Path path, std::string text) {
    return std::make_shared<const SourceFile>(std::move(path), std::move(text));
}

Result<Source> read_source(const Files& files, const Path& path) {
    auto text = read_file(files, path, limits::text_file_bytes);
    if (!text)
        return text.failure();
    const std::string name = to_utf8(path);
    if (text->starts_with("\xFF\xFE") || text->starts_with("\xFE\xFF"))
        return Failure{fmt::format("'{}' is saved as UTF-16; save it as UTF-8", name)};
    if (text->starts_with("{\\rtf"))
        return Failure{fmt::format("'{}' is saved as rich text (RTF); save it as plain text", name)};
    if (text->find('\0') == std::string::npos)
        return make_source(path, std::move(*text));
    if (const auto kind = file_kind(*text))
        return Failure{fmt::format("'{}' is {}, not a scene or a shader", name, describe(*kind))};
    return Failure{fmt::format("'{}' is binary or UTF-16, not plain text; save it as UTF-8", name)};
}

int Location::line() const {
    return file && offset != whole ? file->line_at(offset) : 0;
}

int Location::column() const {
    if (line() == 0)
        return 0;
    const std::size_t start = file->line_start(line());
    const auto before = std::string_view(file->text()).substr(start, std::max(offset, start) - start);
    return static_cast<int>(character_count(before)) + 1;
}

std::string_view Location::text() const {
    return file && offset < file->text().size() ? std::string_view(file->text()).substr(offset, length) : "";
}

Location line_location(const Source& file, int line) {
    const std::string_view text = trimmed(file->line_text(line));
    return {file, static_cast<std::size_t>(text.data() - file->text().data()), text.size()};
}

Location spanning(const Location& first, const Location& last) {
    return {first.file, first.offset, last.offset + last.length - first.offset};
}

std::string file_and_line(const Location& where) {
    return fmt::format("{}:{}", where.file ? to_utf8(where.file->path().filename()) : "", where.line());
}

std::size_t character_count(std::string_view text) {
    std::size_t count = 0;
    for (; !text.empty(); ++count)
        text.remove_prefix(first_character(text).length_bytes);
    return count;
}

} // namespace glibview
