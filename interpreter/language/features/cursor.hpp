#pragma once

#include "language/features.hpp"

namespace glibview::language {

/// A place in a shader's file, with what is typed before it and what is visible there. The text at a cursor
/// is seldom whole, so this reads the tokens as they are typed, and asks the tree only for scopes and types.
class ShaderCursor {
public:
    /// `use.shader` must not be null.
    ShaderCursor(const Document& document, const StageUse& use, std::size_t offset);

    const glsl::Shader& shader() const { return *use_.shader; }
    /// The file's tokens that end at the cursor or before it.
    glsl::TokenSpan tokens_before() const { return before_; }
    /// The directive that the cursor is in, from its '#' to the cursor. Empty in ordinary code.
    glsl::TokenSpan directive() const;

    /// The variables that can be named here, without those that others hide, and without the built-in ones.
    std::vector<const glsl::Variable*> visible_variables() const;
    /// Whether a function or a structure is declared before the cursor, and in a scope that reaches it.
    bool can_see(const glsl::Declaration& declaration) const;
    bool is_in_function() const;

    /// The type of the operand that ends just before the typed token `next`, as `lights[i]` does before its
    /// '.'.
    glsl::Type type_before(const glsl::Token& next) const;
    /// The type that a value must have which starts at the cursor. It is unknown if any type will do.
    glsl::Type expected_type() const;
    /// The type of the variable, built in or not, that a name means here.
    glsl::Type type_of(std::string_view name) const;

private:
    const Document& document_;
    StageUse use_;
    std::size_t offset_;
    glsl::TokenSpan before_;
    glsl::Index token_; ///< The shader's first token after the cursor.
};

/// A call whose ')' has not been reached.
struct OpenCall {
    std::size_t name = 0;     ///< The index of the token before the '('.
    std::size_t argument = 0; ///< How many commas have followed.
};

/// The innermost call that is open after `tokens`, which are those of a shader or of a .glib's expression.
template <class Token>
std::optional<OpenCall> find_open_call(std::span<const Token> tokens) {
    std::size_t commas = 0;
    int depth = 0;
    for (std::size_t i = tokens.size(); i-- > 1;) {
        const std::string_view text = tokens[i].text;
        if (text == ";" || text == "{" || text == "}")
            break;
        if (text == ")" || text == "]") {
            ++depth;
        } else if (text == "," && depth == 0) {
            ++commas;
        } else if ((text == "(" || text == "[") && depth > 0) {
            --depth;
        } else if (text == "(" || text == "[") {
            if (text == "(" && glsl::is_word_character(tokens[i - 1].text.back()))
                return OpenCall{i - 1, commas};
            commas = 0;
        }
    }
    return std::nullopt;
}

/// The arguments of a statement of a .glib that end before `offset`, without brackets and commas.
std::vector<std::string_view> arguments_before(const glib::Statement& statement, std::size_t offset);

/// The part of a statement's `$` expression that is before `offset`. Unset if the cursor is in no expression.
std::optional<Location> expression_before(const glib::Statement& statement, std::size_t offset);

} // namespace glibview::language
