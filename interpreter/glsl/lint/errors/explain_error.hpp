#pragma once

#include "glsl/lint/fixes.hpp"
#include "glsl/semantics/program.hpp"

// Explanations of compile errors. A driver only says that a line is wrong, and each driver says it in its own
// words. For the commonest errors the tree shows the exact token, and what was probably meant. Call these
// functions only for code that the driver has refused.
namespace glibview::glsl {

struct ErrorExplanation {
    TokenRange tokens;
    std::string message;
    Fixes fixes;
    std::vector<RelatedPlace> related;

    /// The message is `text`, followed by the text of the hint.
    ErrorExplanation(TokenRange range, std::string text, Hint hint = {})
        : tokens(range), message(std::move(text) + hint.text), fixes(std::move(hint.fixes)),
          related(std::move(hint.related)) {}
    ErrorExplanation(Index token, std::string text, Hint hint = {})
        : ErrorExplanation(one_token(token), std::move(text), std::move(hint)) {}
};

/// The shader's first misspelt type, missing semicolon, unmatched brace or stray token.
std::optional<ErrorExplanation> explain_syntax_error(const Shader& shader);

/// The brace to blame, if the braces don't pair up.
std::optional<ErrorExplanation> find_unmatched_brace(const Shader& shader);

/// Explains an expression for which is_unknown_name() is true.
ErrorExplanation explain_unknown_name(const ShaderProgram& program, const Shader& shader,
                                      const Expression& expression);

/// "; GLSL calls it 'mix'" if `token` is a name from C or HLSL. The hint is empty for any other name.
Hint foreign_name_hint(const Shader& shader, Index token);

/// The first value in `range` that doesn't fit where it stands.
std::optional<ErrorExplanation> explain_type_error(const Shader& shader, TokenRange range);

/// Explains arguments that don't fit a function or a constructor.
std::optional<ErrorExplanation> explain_call_error(const Shader& shader, const Expression& call);

/// True for a local variable with a `gl_` name, as in `vec4 gl_FragColor = ...;`.
bool shadows_built_in(const Variable& variable);

/// The first declaration in `range` that is not allowed.
std::optional<ErrorExplanation> explain_declaration_error(const Shader& shader, TokenRange range);

} // namespace glibview::glsl
