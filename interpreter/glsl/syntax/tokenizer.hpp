#pragma once

#include "glsl/syntax/token.hpp"

#include <deque>
#include <string>
#include <vector>

namespace glibview::glsl {

struct Tokenized {
    /// The tokens, without comments. The last is an `end`, whose text is "/*" if a comment is left open.
    std::vector<Token> tokens;
    /// The offset of each backslash that carries a // comment over a line that is not one itself.
    std::vector<Index> continued_comments;
};

/// No-break spaces and byte order marks count as white space. Tokenizing stops after `limit` tokens. The text
/// of a token that a backslash splits is kept in `synthesized_text`.
Tokenized tokenize(std::string_view text, Index file, std::size_t limit,
                   std::deque<std::string>& synthesized_text);

/// The kind and length of the token that starts `text`.
std::pair<tok::Kind, std::size_t> scan_token(std::string_view text);

bool is_word_character(char c);

} // namespace glibview::glsl
