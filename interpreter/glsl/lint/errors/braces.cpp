#include "glsl/lint/errors/explain_error.hpp"

#include <fmt/format.h>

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
struct MisindentedBraces {
    Index never_closed = none;
    Index never_opened = none;
};

bool starts_line_within(const Shader& shader, Index token, int max_indent) {
    return shader.tokens[token].starts_line && indent_of_line(shader, token) <= max_indent;
}

/// Closes a block before the first line that is indented no more than its '{', or else before `limit`.
Fixes close_block_fix(const Shader& shader, Index brace, Index limit) {
    const int indent = indent_of_line(shader, brace);
    Index next = brace + 1;
    // Code that has no indents at all doesn't show where the block ends.
    if (starts_line_within(shader, next, indent))
        next = limit;
    while (next < limit && !starts_line_within(shader, next, indent))
        ++next;
    const std::string line = fmt::format("{}{:{}}}}", shader.where(brace).file->line_end(), "", indent);
    return FixBuilder(shader, "Add '}'").insert_after(next - 1, line).build();
}

/// Opens a block at the end of the last line that is indented no more than its '}'.
Fixes open_block_fix(const Shader& shader, Index brace) {
    const int indent = indent_of_line(shader, brace);
    Index last = brace - 1;
    for (Index token = last; token > 0 && !starts_line_within(shader, token, indent); --token) {
        if (shader.tokens[token].starts_line)
            last = token - 1;
    }
    const bool ends_heading = shader.kind(last) == tok::right_paren || shader.kind(last) == tok::kw_else;
    return ends_heading ? append_fix(shader, last, " {") : remove_fix(shader, one_token(brace));
}

/// `limit` is the token that shows the block to be open: the next function, or the end.
ErrorExplanation explain_unclosed_brace(const Shader& shader, const MisindentedBraces& misindented,
                                        Index innermost, Index limit) {
    if (misindented.never_closed == none)
        return {innermost, "this '{' has no '}'", close_block_fix(shader, innermost, limit)};
    return {misindented.never_closed, "a '}' is missing; by the indentation, it belongs to this '{'",
            close_block_fix(shader, misindented.never_closed, limit)};
}

ErrorExplanation explain_unopened_brace(const Shader& shader, const MisindentedBraces& misindented,
                                        Index unmatched) {
    if (misindented.never_opened == none)
        return {unmatched, "this '}' has no '{'", remove_fix(shader, one_token(unmatched))};
    return {misindented.never_opened, "there is a '}' too many; by the indentation, this one has no '{'",
            open_block_fix(shader, misindented.never_opened)};
}

/// True at tokens such as `vec3 shade(`, which can't be inside a function's body.
bool starts_function(const Shader& shader, Index token) {
    return token + 2 < shader.tokens.size() && type_named(shader.text(token)) &&
           shader.tokens[token + 1].is_word() && shader.kind(token + 2) == tok::left_paren;
}

} // namespace

std::optional<ErrorExplanation> find_unmatched_brace(const Shader& shader) {
    const auto surplus = std::ranges::count(shader.tokens, tok::left_brace, &Token::kind) -
                         std::ranges::count(shader.tokens, tok::right_brace, &Token::kind);
    std::vector<OpenBrace> open;
    MisindentedBraces misindented;
    int indent = 0;
    for (Index token = 0; surplus != 0 && token < shader.tokens.size(); ++token) {
        const Token& at = shader.tokens[token];
        if (at.starts_line)
            indent = indent_of_line(shader, token);
        const bool is_function = starts_function(shader, token);
        if (surplus > 0 && !open.empty() && (is_function || at.kind == tok::end))
            return explain_unclosed_brace(shader, misindented, open.back().token, token);
        if (is_function)
            misindented = {};
        if (at.kind == tok::left_brace)
            open.push_back({token, indent});
        if (at.kind != tok::right_brace)
            continue;
        if (open.empty())
            return explain_unopened_brace(shader, misindented, token);
        if (at.starts_line && indent < open.back().indent && misindented.never_closed == none)
            misindented.never_closed = open.back().token;
        if (at.starts_line && indent > open.back().indent && misindented.never_opened == none)
            misindented.never_opened = token;
        open.pop_back();
    }
    return std::nullopt;
}

} // namespace glibview::glsl
