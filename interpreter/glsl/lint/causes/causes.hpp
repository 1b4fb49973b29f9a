#pragma once

#include "glsl/lint/fixes.hpp"
#include "glsl/semantics/program.hpp"

// A driver says that a line is wrong, each in its own words. For the commonest faults the tree knows more:
// the very token, and what was probably meant. These are asked only about code that the driver has refused.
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

/// For an expression that is_unknown_name().
Cause explain_unknown_name(const Program& program, const Shader& shader, const Expression& expression);

/// "; GLSL calls it 'mix'" if `token` is a name from C or HLSL. The hint is empty for any other name.
Hint foreign_name_hint(const Shader& shader, Index token);

/// The first value in `range` that doesn't fit where it stands.
std::optional<Cause> find_type_cause(const Shader& shader, TokenRange range);

/// Arguments that don't fit a function or a constructor.
std::optional<Cause> find_call_cause(const Shader& shader, const Expression& call);

/// A local variable with a `gl_` name, as in `vec4 gl_FragColor = ...;`.
bool hides_built_in(const Variable& variable);

/// The first declaration in `range` that can't be made.
std::optional<Cause> find_declaration_cause(const Shader& shader, TokenRange range);

} // namespace glibview::glsl
