#pragma once

#include "glsl/syntax/preprocessor.hpp"

#include <map>
#include <unordered_map>

namespace glibview::glsl {

struct PreprocessorError {
    Token at;
    std::string message;
    std::vector<Fix> fixes;
};

/// The macros in force, and their expansion. Past a limit, nothing more is expanded.
class MacroExpander {
public:
    explicit MacroExpander(Preprocessed& shader) : shader_(shader) {}

    /// `line` is what follows "#define".
    void define(const Token& directive, std::span<const Token> line);
    void undefine(std::string_view name) { macros_.erase(name); }
    /// Returns a number that differs for each #define of a name, or 0 if the user has not defined it.
    std::size_t definition_of(std::string_view name) const;
    bool is_defined(std::string_view name);
    /// Obeys "#line number file", for __LINE__ and __FILE__ only: messages name the true line.
    void renumber(const Token& directive, std::span<const Token> line);

    /// Appends what the first of `input` expands to, and returns how many tokens of `input` that took.
    std::size_t expand_first(std::span<const Token> input, std::vector<Token>& output, int depth = 0);
    /// The value of what follows "#if". A malformed condition is an error.
    bool evaluate(const Token& directive, std::span<const Token> line);

    /// Records an error, unless there has been one.
    void fail(const Token& at, std::string message, std::vector<Fix> fixes = {});
    /// Records that a limit was passed, which ends the preprocessing.
    void give_up(const Token& at, std::string message, std::vector<Fix> fixes = {});
    const std::optional<PreprocessorError>& first_error() const { return first_error_; }

    /// Each name that a condition has depended on, in order.
    std::vector<std::string_view> consulted;

private:
    struct Macro {
        std::size_t definition = 0;
        bool takes_arguments = false;
        std::unordered_map<std::string_view, std::size_t> parameters;
        std::vector<Token> body;
        bool is_expanding = false;
    };
    struct Numbering {
        int added_to_lines = 0;
        int file = 0;
    };
    using Arguments = std::vector<std::vector<Token>>;
    class Stream;

    std::vector<Token> expand_all(std::span<const Token> input, int depth = 0);
    std::optional<int> predefined_value(const Token& token);
    std::optional<int> read_defined(Stream& stream);
    Token synthesized_token(Token like, std::string text) const;
    std::optional<Arguments> read_arguments(const Token& name, const Macro& macro, Stream& stream);
    std::vector<Token> substitute(const Token& name, const Macro& macro, const Arguments& arguments,
                                  int depth);
    bool count_towards_limit(const Token& at, std::size_t tokens);

    Preprocessed& shader_;
    std::unordered_map<std::string_view, Macro> macros_;
    std::map<Index, Numbering> numbering_; ///< The effect of #line in each file.
    std::size_t definitions_ = 0;
    std::size_t tokens_expanded_ = 0;
    bool is_in_condition_ = false;
    std::optional<PreprocessorError> first_error_;
};

/// Takes an integer expression from the front of `tokens`, whose macros are expanded. Returns nothing if the
/// expression is malformed.
std::optional<int> read_integer_expression(std::span<const Token>& tokens);

} // namespace glibview::glsl
