#pragma once

#include "glsl/semantics/shader.hpp"

// Scopes are ranges of the tokens that the preprocessor gave, but a cursor is at an offset in one file.
namespace glibview::language {

/// Finds places of one file among a shader's tokens.
class TokenFinder {
public:
    TokenFinder(const glsl::Shader& shader, glsl::Index file);

    /// The first token that starts at `offset` or later. A token typed there would have this index.
    glsl::Index token_from(std::size_t offset) const;

private:
    const glsl::Shader& shader_;
    std::vector<glsl::Index>
        tokens_; ///< The file's tokens that no macro made, the first time that it was read.
};

/// Whether a token typed before `token` would be inside `range`. That is so at the end of a block
/// whose '}' has not been typed yet.
bool is_within(const glsl::Shader& shader, glsl::TokenRange range, glsl::Index token);

/// The parameters of a #define, with the commas between them. `line` starts at the '#'.
glsl::TokenSpan macro_parameters(glsl::TokenSpan line);

} // namespace glibview::language
