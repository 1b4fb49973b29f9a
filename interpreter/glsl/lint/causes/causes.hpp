#pragma once

#include "glsl/lint/fixes.hpp"
#include "glsl/semantics/program.hpp"

// Explanations of compile errors. A driver only says that a line is wrong, and each driver says it in its own
// words. For the commonest errors the tree shows the exact token, and what was probably meant. Call these
// functions only for code that the driver has refused.
namespace glibview::glsl {

struct Cause {
    TokenRange tokens;
    std::string message;
    Fixes fixes;
    std::vector<RelatedPlace> related;

    /// The message is `text`, followed by the text of the hint.
    Cause(TokenRange range, std::string text, Hint hint = {})
        : tokens(range), message(std::move(text) + hint.text), fixes(std::move(hint.fixes)),
          related(std::move(hint.related)) {}
    Cause(Index token, std::string text, Hint hint = {})
        : Cause(one_token(token), std::move(text), std::move(hint)) {}
};

/// The shader's first misspelt type, missing semicolon, unmatched brace or stray token.
std::optional<Cause> find_syntax_cause(const Shader& shader);

/// The brace to blame, if the braces don't pair up.
std::optional<Cause> find_unmatched_brace(const Shader& shader);

/// Explains an expression for which is_unknown_name() is true.
Cause explain_unknown_name(const Program& program, const Shader& shader, const Expression& expression);

/// "; GLSL calls it 'mix'" if `token` is a name from C or HLSL. The hint is empty for any other name.
Hint foreign_name_hint(const Shader& shader, Index token);

/// The first value in `range` that doesn't fit where it stands.
std::optional<Cause> find_type_cause(const Shader& shader, TokenRange range);

/// Explains arguments that don't fit a function or a constructor.
std::optional<Cause> find_call_cause(const Shader& shader, const Expression& call);

/// True for a local variable with a `gl_` name, as in `vec4 gl_FragColor = ...;`.
bool hides_built_in(const Variable& variable);

/// The first declaration in `range` that is not allowed.
std::optional<Cause> find_declaration_cause(const Shader& shader, TokenRange range);

} // namespace glibview::glsl
