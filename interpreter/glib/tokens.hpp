#pragma once

#include "base/fix.hpp"
#include "base/source.hpp"

#include <functional>
#include <span>

namespace glibview::glib {

enum class TokenKind {
    word,      ///< Numbers too: only the command knows whether "1.bmp" is one.
    quoted,    ///< With its quotes.
    open,      ///< One of < { [
    close,     ///< One of > } ]
    separator, ///< One of , ; ( ), which people and C put between numbers.
};

struct Token {
    TokenKind kind = TokenKind::word;
    Location where;

    std::string_view text() const { return where.text(); }
    /// Whether `next` follows with no space between.
    bool touches(const Token& next) const { return where.offset + where.length == next.where.offset; }
};

using Tokens = std::span<const Token>;

/// Calls `take` with each command's tokens, never none: comments are dropped and continued lines joined.
void for_each_statement(const Source& source, const std::function<void(Tokens)>& take);

/// A quoted token's contents.
std::string_view unquoted(std::string_view text);

/// Removes the backslash that joins the line of `word` to the command above. Empty unless `word` starts a
/// continued line.
std::vector<Fix> continuation_removal(const Location& word);

} // namespace glibview::glib
