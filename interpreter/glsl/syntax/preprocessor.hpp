#pragma once

#include "base/diagnostics.hpp"
#include "glsl/syntax/token.hpp"

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>

namespace glibview::glsl {

/// Finds and reads the file that an #include in `from` names.
using IncludeReader = std::function<Result<Source>(std::string_view name, const Source& from)>;

struct Extension {
    std::string_view name;
    std::string_view behaviour;
    Location where;
};

/// An #include that found its file.
struct Include {
    Location name; ///< The file's name, with its quotes.
    Source file;
};

/// A shader's tokens, with includes and macros expanded, and what its directives said. The driver gets the
/// expanded text, so it can't expand a macro differently.
struct Preprocessed {
    std::vector<Source> files; ///< The shader, then each file that it includes.
    std::vector<Token> tokens; ///< The last is an `end`.

    std::optional<int> version;
    Location version_at;
    std::string_view profile; ///< The word after the version, if any.
    bool version_is_late = false;
    std::vector<Extension> extensions;
    std::vector<Include> includes;
    std::vector<std::string> pragmas; ///< The text after each "#pragma".

    /// The directives of VS Code's Shader Toy extension, each from its name on.
    std::vector<std::vector<Token>> tool_directives;

    /// For each macro, the token of its name in its latest #define.
    std::map<std::string_view, Token> macro_names;
    std::vector<Location> stray_directive_text; ///< Text that follows an #else or an #endif.
    std::vector<Location> continued_comments;   ///< A backslash that makes code part of a // comment.
    bool failed = false;                        ///< An error was reported, and the lists may be incomplete.
    /// True if that error was a limit. Reading stopped there, and the shader is not analysed further.
    bool is_past_limit = false;

    /// The text of tokens that are in no file. The strings keep their addresses when this object is moved.
    std::unique_ptr<std::deque<std::string>> synthesized_text = std::make_unique<std::deque<std::string>>();

    int language_version() const { return version.value_or(110); }
    bool is_es() const { return version == 100 || profile == "es"; }
    bool is_core() const { return language_version() >= 150 && (profile.empty() || profile == "core"); }
    bool enables(std::string_view extension) const;

    std::string_view text(Index token) const { return tokens[token].text; }
    tok::Kind kind(Index token) const { return tokens[token].kind; }
    /// Returns the tokens' text, joined with no spaces.
    std::string text(TokenRange range) const;
    Location where(const Token& token) const { return {files[token.file], token.offset, token.length}; }
    Location where(Index token) const { return where(tokens[token]); }
    Location where(TokenRange range) const;
    Location where(TokenSpan line) const;
    /// Where a token's own text was typed. For a token of a macro's body, that is in the #define. A token
    /// that glibview added, or that `##` made, has no such place.
    std::optional<Location> spelling(const Token& token) const;
};

/// Code that is in no file.
struct AddedCode {
    std::string text;
    /// The user's token that made the code necessary. Messages about the code point there.
    Token place = {};
};

/// The tokens of `code`, without an `end`. `shader` keeps their text.
std::vector<Token> tokenize_added(const AddedCode& code, Preprocessed& shader);

/// What the preprocessor reads before and after a shader's own text.
struct PreprocessorOptions {
    std::vector<std::string> macros; ///< Predefined macros, each as the text after "#define".
    Source common;                   ///< A file that is read as if the shader's first line included it.
    /// If the shader defines `closing_macro`, then `closing_code` is expanded after its last line.
    std::string_view closing_macro;
    std::string closing_code;
};

/// Expands includes and macros. Only the first error is reported. Preprocessing goes on after it, so that
/// an editor still learns about the rest of a shader in which a directive is half typed.
Preprocessed preprocess(const Source& source, const IncludeReader& read_include, Diagnostics& diagnostics,
                        const PreprocessorOptions& options = {});

} // namespace glibview::glsl
