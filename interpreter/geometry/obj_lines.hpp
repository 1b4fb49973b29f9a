#pragma once

#include <forward_list>
#include <optional>
#include <string>
#include <string_view>

namespace glibview {

/// Divides OBJ text into lines. It drops comments, and joins lines that end in a backslash.
class ObjLines {
public:
    explicit ObjLines(std::string_view text);

    /// The next line, without its line end. The view is valid as long as this object and the text are.
    std::optional<std::string_view> next();

    /// Where that line starts, counting from 1.
    std::size_t number() const { return number_; }
    std::size_t lines_read() const { return lines_read_; }

private:
    std::string_view next_physical_line();
    std::size_t find(char c) const;

    std::string_view text_;
    std::size_t place_ = 0;
    /// Where the next of each is. Many files have none, so each is sought only once it has been passed.
    std::size_t line_feed_, carriage_return_, hash_;
    std::forward_list<std::string> joined_;
    std::size_t number_ = 0;
    std::size_t lines_read_ = 0;
};

inline std::string_view after_byte_order_mark(std::string_view text) {
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

/// How much of `text`, which may be any stretch of a file, surely ends with a whole line; 0 if none.
std::size_t whole_lines_length(std::string_view text);

} // namespace glibview
