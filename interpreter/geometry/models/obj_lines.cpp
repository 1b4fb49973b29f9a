#include "geometry/models/obj_lines.hpp"

#include <algorithm>

namespace glibview::geometry {

ObjLines::ObjLines(std::string_view text)
    : text_(text), line_feed_(find('\n')), carriage_return_(find('\r')), hash_(find('#')) {}

std::optional<std::string_view> ObjLines::next() {
    if (offset_ == text_.size())
        return std::nullopt;
    number_ = lines_read_ + 1;
    const std::string_view line = next_physical_line();
    // Only lists of numbers continue: a name may well be a Windows folder, ending in a backslash.
    if (!line.ends_with('\\') || std::string_view("vflp").find(line[0]) == std::string_view::npos)
        return line;
    std::string& joined = joined_.emplace_front(line);
    while (joined.back() == '\\') {
        joined.back() = ' ';
        joined += next_physical_line();
    }
    return joined;
}

std::string_view ObjLines::next_physical_line() {
    if (line_feed_ < offset_)
        line_feed_ = find('\n');
    if (carriage_return_ < offset_)
        carriage_return_ = find('\r');
    if (hash_ < offset_)
        hash_ = find('#');
    const std::size_t start = offset_;
    std::size_t end = std::min(line_feed_, carriage_return_);
    offset_ = std::min((line_feed_ == end + 1 ? line_feed_ : end) + 1, text_.size());
    ++lines_read_;

    // Windows prints a NaN as "1.#QNAN", which starts no comment.
    if (hash_ < end && (hash_ == start || text_[hash_ - 1] != '.'))
        end = hash_;
    while (end > start && (text_[end - 1] == ' ' || text_[end - 1] == '\t' || text_[end - 1] == '\x1A'))
        --end;
    return text_.substr(start, end - start);
}

std::size_t ObjLines::find(char c) const {
    return std::min(text_.find(c, offset_), text_.size());
}

std::size_t whole_lines_length(std::string_view text) {
    constexpr std::size_t none = std::string_view::npos;
    if (text.ends_with('\r')) // A line feed may follow.
        text.remove_suffix(1);
    for (std::size_t end = text.find_last_of("\r\n"); end != none;) {
        std::string_view before = text.substr(0, end);
        if (text[end] == '\n' && before.ends_with('\r'))
            before.remove_suffix(1);
        const std::size_t mark = before.find_last_of("\r\n\\");
        if (mark == none)
            break;
        if (text[mark] != '\\') // A line without a backslash can't continue.
            return end + 1;
        end = text.find_last_of("\r\n", mark);
    }
    return 0;
}

} // namespace glibview::geometry
