#include "glsl/lint/causes/causes.hpp"

#include <algorithm>

// A count shows that a brace is missing, but only the indentation shows where.
namespace glibview::glsl {
namespace {

int indent_of_line(const Shader& shader, Index token) {
    constexpr int tab = 4;
    const Location where = shader.where(token);
    int indent = 0;
    for (const char c : where.file->line_text(where.line())) {
        if (c != ' ' && c != '\t')
            break;
        indent += c == ' ' ? 1 : tab - indent % tab;
    }
    return indent;
}

struct OpenBrace {
    Index token;
    int indent;
};

/// Braces that pair up with ones at another indent, in the function being read.
struct Suspects {
    Index never_closed = none;
    Index never_opened = none;
};

Cause blame_open(const Suspects& suspects, Index innermost) {
    if (suspects.never_closed == none)
        return {innermost, "this '{' has no '}'"};
    return {suspects.never_closed, "a '}' is missing; by the indentation, it belongs to this '{'"};
}

Cause blame_close(const Suspects& suspects, Index unmatched) {
    if (suspects.never_opened == none)
        return {unmatched, "this '}' has no '{'"};
    return {suspects.never_opened, "there is a '}' too many; by the indentation, this one has no '{'"};
}

/// `vec3 shade(`, which no function's body can hold.
bool starts_function(const Shader& shader, Index token) {
    return token + 2 < shader.tokens.size() && type_named(shader.text(token)) &&
           shader.tokens[token + 1].is_word() && shader.kind(token + 2) == tok::left_paren;
}

} // namespace

std::optional<Cause> find_unmatched_brace(const Shader& shader) {
    const auto surplus = std::ranges::count(shader.tokens, tok::left_brace, &Token::kind) -
                         std::ranges::count(shader.tokens, tok::right_brace, &Token::kind);
    std::vector<OpenBrace> open;
    Suspects suspects;
    int indent = 0;
    for (Index token = 0; surplus != 0 && token < shader.tokens.size(); ++token) {
        const Token& at = shader.tokens[token];
        if (at.starts_line)
            indent = indent_of_line(shader, token);
        const bool is_function = starts_function(shader, token);
        if (surplus > 0 && !open.empty() && (is_function || at.kind == tok::end))
            return blame_open(suspects, open.back().token);
        if (is_function)
            suspects = {};
        if (at.kind == tok::left_brace)
            open.push_back({token, indent});
        if (at.kind != tok::right_brace)
            continue;
        if (open.empty())
            return blame_close(suspects, token);
        if (at.starts_line && indent < open.back().indent && suspects.never_closed == none)
            suspects.never_closed = open.back().token;
        if (at.starts_line && indent > open.back().indent && suspects.never_opened == none)
            suspects.never_opened = token;
        open.pop_back();
    }
    return std::nullopt;
}

} // namespace glibview::glsl
