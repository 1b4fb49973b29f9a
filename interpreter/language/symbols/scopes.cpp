#include "language/symbols/scopes.hpp"

#include <algorithm>

namespace glibview::language {

TokenFinder::TokenFinder(const glsl::Shader& shader, glsl::Index file) : shader_(shader) {
    for (glsl::Index i = 0; i < shader.tokens.size(); ++i) {
        const glsl::Token& token = shader.tokens[i];
        if (token.file == file && !token.from_macro &&
            (tokens_.empty() || shader.tokens[tokens_.back()].offset < token.offset))
            tokens_.push_back(i);
    }
}

glsl::Index TokenFinder::token_from(std::size_t offset) const {
    const auto found = std::ranges::lower_bound(tokens_, offset, std::less(), [&](glsl::Index token) {
        return std::size_t{shader_.tokens[token].offset};
    });
    if (found != tokens_.end())
        return *found;
    return tokens_.empty() ? 0 : std::min(tokens_.back() + 1, glsl::size_of(shader_.tokens) - 1);
}

bool is_within(const glsl::Shader& shader, glsl::TokenRange range, glsl::Index token) {
    const auto is_there = [&](const glsl::syntax::SyntaxError& error) { return error.token == token; };
    return range.contains(token) ||
           (token == range.end && range.begin <= token && shader.syntax_error &&
            (is_there(*shader.syntax_error) || std::ranges::any_of(shader.later_syntax_errors, is_there)));
}

glsl::TokenSpan macro_parameters(glsl::TokenSpan line) {
    constexpr std::size_t open = 3;
    if (line.size() <= open || line[open].kind != glsl::tok::left_paren || line[open].has_leading_space)
        return {};
    const glsl::TokenSpan rest = line.subspan(open + 1);
    return {rest.begin(), std::ranges::find(rest, glsl::tok::right_paren, &glsl::Token::kind)};
}

} // namespace glibview::language
