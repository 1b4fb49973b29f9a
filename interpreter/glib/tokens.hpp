#pragma once

#include "base/fix.hpp"
#include "base/source.hpp"

#include <functional>
#include <span>

namespace glibview::glib {

enum class CommandTokenKind {
    word,      ///< A word or a number. Only the command knows which "1.bmp" is.
    quoted,    ///< A string, with its quotes.
    open,      ///< One of < { [
    close,     ///< One of > } ]
    separator, ///< One of , ; ( ), which people and C put between numbers.
};

struct CommandToken {
    CommandTokenKind kind = CommandTokenKind::word;
    Location where;

    std::string_view text() const { return where.text(); }
    /// Whether `next` follows with no space between.
    bool touches(const CommandToken& next) const { return where.offset + where.length == next.where.offset; }
};

using CommandTokens = std::span<const CommandToken>;

/// Calls `take` with the tokens of each command, of which there is at least one. Continued lines are joined.
/// Comments are dropped, or added to `comments` if that is given.
void for_each_statement(const Source& source, const std::function<void(CommandTokens)>& take,
                        std::vector<Location>* comments = nullptr);

/// The offset at which the line of a command's last token ends. If a backslash continues that line, it is the
/// end of the next one.
std::size_t end_of_open_line(const Location& last_token);

/// A quoted token's contents.
std::string_view unquoted(std::string_view text);

/// Removes the backslash that joins the line of `word` to the command above. Empty unless `word` starts a
/// continued line.
std::vector<Fix> continuation_removal(const Location& word);

} // namespace glibview::glib
