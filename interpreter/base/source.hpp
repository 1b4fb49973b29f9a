#pragma once

#include "base/files.hpp"

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace glibview {

/// A text file's exact bytes. Lines end in LF, CR LF or CR, and are numbered from 1.
class SourceFile {
public:
    SourceFile(Path path, std::string text);

    const Path& path() const { return path_; }
    std::string name() const { return to_utf8(path_); }
    const std::string& text() const { return text_; }

    int line_count() const { return static_cast<int>(line_starts_.size()); }
    /// The byte offset where a line starts. Line 1 starts after the byte order mark, if there is one.
    std::size_t line_start(int line) const;
    /// The text of a line, without its line end.
    std::string_view line_text(int line) const;
    int line_at(std::size_t offset) const;
    /// The line end for text that is added to the file: CR LF if any line has it, and otherwise the first
    /// line's.
    std::string_view line_end() const;

private:
    Path path_;
    std::string text_;
    std::vector<std::size_t> line_starts_;
};

Source make_source(Path path, std::string text);

/// Reads a .glib or a shader. A UTF-16, rich text or binary file is refused,
/// with a message that names its format.
Result<Source> read_source(const Files& files, const Path& path);

/// The range of a line, without its indent. A number outside the file gives the nearest line.
Location line_location(const Source& file, int line);

/// The range from the start of `first` to the end of `last`, which must be in one file.
Location spanning(const Location& first, const Location& last);

/// A short place such as "oval.vert:3", for a message that names a second place.
std::string file_and_line(const Location& where);

/// How many UTF-8 characters `text` has.
std::size_t character_count(std::string_view text);

} // namespace glibview
