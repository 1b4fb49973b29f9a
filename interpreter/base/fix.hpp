#pragma once

#include "base/location.hpp"

#include <span>
#include <vector>

namespace glibview {

/// Replaces a range of a file's text. With an empty range it inserts, and with empty text it removes.
struct TextEdit {
    Location where;
    std::string text;
};

/// Edits that solve a problem when they are all made.
/// Their ranges refer to the text as it was, and don't overlap.
struct Fix {
    std::string title; ///< What an editor's menu shows, such as "Write 'uTol'".
    std::vector<TextEdit> edits;
};

// Each of these makes a fix of one edit, with a title that quotes the text.
Fix replacement(const Location& where, std::string text);
Fix insertion_before(const Location& where, std::string text);
Fix insertion_after(const Location& where, std::string text);
Fix removal(const Location& where);
/// Adds a line above the one where `where` starts, with the same indent and the same kind of line end. If
/// `where` is a whole file, the line goes at its top.
Fix line_insertion_above(const Location& where, std::string_view line);

/// The text of `file` after those of the edits that are in a file of its path. An edit that overlaps an
/// earlier one is left out.
std::string edited_text(const SourceFile& file, std::span<const TextEdit> edits);

/// Replaces `where` with the candidate that closest_name() picks for `name`. Empty if no candidate is close.
std::vector<Fix> spelling_fixes(const Location& where, std::string_view name,
                                std::span<const std::string> candidates);

/// Adds a line below the one where `where` ends, with the file's own kind of line end. If `where` is a whole
/// file, the line goes at its end.
Fix line_insertion_below(const Location& where, std::string_view line);

} // namespace glibview
