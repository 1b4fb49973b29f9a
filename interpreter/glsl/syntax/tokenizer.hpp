#pragma once

#include "glsl/syntax/token.hpp"

#include <deque>
#include <string>
#include <vector>

namespace glibview::glsl {

/// A comment's bytes in its file, with the marks that start and end it.
struct Comment {
    Index offset = 0;
    Index length = 0;
};

struct Tokenized {
    /// The tokens, without comments. The last is an `end`, whose text is "/*" if a comment is left open.
    std::vector<Token> tokens;
    std::vector<Comment> comments;
    /// The offset of each backslash that carries a // comment over a line that is not one itself.
    std::vector<Index> continued_comments;
};

/// The kind and length of the token that starts `text`.
std::pair<tok::Kind, std::size_t> scan_token(std::string_view text);

/// scan_token(), or a function like it for a language whose tokens differ.
using TokenScanner = std::pair<tok::Kind, std::size_t> (*)(std::string_view text);

/// No-break spaces and byte order marks count as white space. Tokenizing stops after `limit` tokens. The text
/// of a token that a backslash splits is kept in `synthesized_text`.
Tokenized tokenize(std::string_view text, Index file, std::size_t limit,
                   std::deque<std::string>& synthesized_text, TokenScanner scan);
/// Tokenizes with scan_token().
Tokenized tokenize(std::string_view text, Index file, std::size_t limit,
                   std::deque<std::string>& synthesized_text);

bool is_word_character(char c);

inline bool starts_directive(const Token& token) {
    return token.starts_line && token.kind == tok::hash;
}

/// The first of `tokens`, and those after it that are on the same line. A backslash continues a line.
TokenSpan first_line(TokenSpan tokens);

/// The text of some tokens as one line, without comments.
std::string joined_line(TokenSpan line);

} // namespace glibview::glsl
