#pragma once

#include "glsl/lint/fixes.hpp"
#include "glsl/semantics/program.hpp"

// Compile errors, found in the tree. A driver only says that a line is wrong, and each driver says it in its
// own words. The tree shows the exact token, and what was probably meant. find_errors.hpp collects these
// explanations. An editor shows them at once, but `render` and `check` show one only for a line that the
// driver has refused. Code that lowering corrects, and code of unknown type, is never an error here.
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

ErrorExplanation explain_parser_error(const Shader& shader, const syntax::SyntaxError& error);

/// The brace to blame, if the braces don't pair up.
std::optional<ErrorExplanation> find_unmatched_brace(const Shader& shader);

/// Explains an expression for which is_unknown_name() is true.
ErrorExplanation explain_unknown_name(const ShaderProgram& program, const Shader& shader,
                                      const Expression& expression);

/// "; GLSL calls it 'mix'" if `token` is a name from C or HLSL. The hint is empty for any other name.
Hint foreign_name_hint(const Shader& shader, Index token);

/// Explains an expression whose operands don't fit it, or whose value doesn't fit where it stands.
std::optional<ErrorExplanation> explain_type_error(const Shader& shader, const Expression& expression);

/// Explains a binary operator, or the `symbol` inside a compound assignment, that can't take its operands.
std::optional<ErrorExplanation> explain_operator_error(const Shader& shader, const Expression& whole,
                                                       tok::Kind symbol);
std::optional<ErrorExplanation> explain_unary_error(const Shader& shader, const Expression& whole);

/// Explains why `target` can't be assigned, incremented or passed as an `out` argument.
std::optional<ErrorExplanation> explain_write_error(const Shader& shader, const Expression& target);

/// Explains arguments that don't fit a function or a constructor.
std::optional<ErrorExplanation> explain_call_error(const Shader& shader, const Expression& call);

/// True for a local variable with a `gl_` name, as in `vec4 gl_FragColor = ...;`.
bool shadows_built_in(const Variable& variable);

/// Explains a variable whose declaration is not allowed.
std::optional<ErrorExplanation> explain_declaration_error(const Shader& shader, const Variable& variable);

/// Up to `most` misplaced jumps, missing returns, and functions that are defined twice, never, or
/// recursively. The shader must have no syntax error.
std::vector<std::pair<Code, ErrorExplanation>> explain_control_errors(const Shader& shader, std::size_t most);

} // namespace glibview::glsl
