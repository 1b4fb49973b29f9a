#pragma once

#include <forward_list>
#include <optional>
#include <string>
#include <string_view>

namespace glibview::geometry {

/// Divides OBJ text into lines. It drops comments, and joins lines that end in a backslash.
class ObjLines {
public:
    explicit ObjLines(std::string_view text);

    /// The next line, without its line end. The view is valid as long as this object and the text are.
    std::optional<std::string_view> next();

    /// The number, from 1, of the physical line on which the last result of next() starts.
    std::size_t line_number() const { return number_; }
    std::size_t lines_read() const { return lines_read_; }

private:
    std::string_view next_physical_line();
    std::size_t find(char c) const;

    std::string_view text_;
    std::size_t offset_ = 0;
    /// The offset of the next such character. Many files have no '\r' or '#', so each is searched for again
    /// only after it has been passed.
    std::size_t line_feed_, carriage_return_, hash_;
    std::forward_list<std::string> joined_;
    std::size_t number_ = 0;
    std::size_t lines_read_ = 0;
};

inline std::string_view after_byte_order_mark(std::string_view text) {
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

/// The length of the start of `text` that is sure to end with a whole line, or 0.
/// `text` may be any part of a file.
std::size_t whole_lines_length(std::string_view text);

} // namespace glibview::geometry
