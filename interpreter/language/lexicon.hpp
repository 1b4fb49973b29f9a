#pragma once

#include "language/features.hpp"

// Enough to colour a line without analysing it, as a TextMate grammar or CodeMirror must while the user
// types.
namespace glibview::language {

/// One class of token. Exactly one of `words` and `pattern` is given. A pattern is a regular expression that
/// both JavaScript and Oniguruma read in the same way.
struct LexicalRule {
    Category category = Category::keyword;
    std::string scope; ///< The class's name in TextMate, without the language's name at its end.
    std::vector<std::string> words;
    std::string pattern;
    std::string end_pattern; ///< If this is given, the token goes on up to it, over any number of lines.
    bool starts_statement = false; ///< True if the words count only as the first word of a command.
};

struct Lexicon {
    std::string name;
    std::vector<std::string> extensions;
    std::string line_comment;
    bool ignores_case = false;
    /// At each place, the first rule that matches wins. A word matches only as a whole identifier.
    std::vector<LexicalRule> rules;
};

Lexicon glsl_lexicon();
Lexicon glib_lexicon();

} // namespace glibview::language
