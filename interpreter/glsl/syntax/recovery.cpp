#include "glsl/syntax/parser.hpp"

// Where the parser goes on after a syntax error. The grammar ignores line ends, but people don't: what is
// half typed is one line, and the next line is usually whole.
namespace glibview::glsl::syntax {

void Parser::enter_panic_mode(tok::Kind expected) {
    if (std::exchange(is_in_panic_mode_, true))
        return;
    expected_ = expected;
    if (tree_.syntax_error)
        tree_.later_syntax_errors.push_back({next_, expected});
    else
        tree_.syntax_error = {next_, expected};
}

bool Parser::at_function_definition(Index ahead) const {
    if (!peek(ahead).is_word() || !peek(ahead + 1).is_word() || peek(ahead + 2).kind != tok::left_paren ||
        peek(ahead).kind == tok::kw_else)
        return false;
    constexpr tok::Set ends{tok::end,         tok::semicolon,  tok::left_brace,
                            tok::right_brace, tok::left_paren, tok::right_paren};
    Index close = ahead + 3;
    while (!ends.contains(peek(close).kind))
        ++close;
    return peek(close).kind == tok::right_paren && peek(close + 1).kind == tok::left_brace;
}

bool Parser::at_new_statement(Index ahead) const {
    constexpr tok::Set starters{tok::kw_break,  tok::kw_continue, tok::kw_discard, tok::kw_do,
                                tok::kw_for,    tok::kw_if,       tok::kw_return,  tok::kw_struct,
                                tok::kw_switch, tok::kw_while};
    const Token& first = peek(ahead);
    if (!first.starts_line || !first.is_word())
        return false;
    if (starters.contains(first.kind))
        return true;
    if (!peek(ahead + 1).is_word() || peek(ahead + 1).starts_line)
        return false;
    const tok::Kind third = peek(ahead + 2).kind;
    return tok::qualifiers.contains(first.kind) || third == tok::equal || third == tok::semicolon ||
           at_function_definition(ahead);
}

bool Parser::at_unclosed_block_end() const {
    return unclosed_braces_ > 0 && peek().starts_line && at_function_definition();
}

void Parser::skip_to(Index token) {
    tree_.skipped.push_back({next_, token});
    next_ = token;
    is_in_panic_mode_ = tree_.is_past_limit;
}

void Parser::recover(Index first) {
    const bool lacks_only_semicolon = expected_ == tok::semicolon && peek().starts_line && peek().is_word();
    Index ahead = 0;
    for (int depth = 0; !tree_.is_past_limit && peek(ahead).kind != tok::end;) {
        const tok::Kind kind = peek(ahead).kind;
        const bool can_go_on = next_ + ahead > first && (lacks_only_semicolon || at_new_statement(ahead));
        if (depth == 0 && (kind == tok::right_brace || can_go_on))
            break;
        ++ahead;
        depth += static_cast<int>(kind == tok::left_brace) - static_cast<int>(kind == tok::right_brace);
        if (depth == 0 && (kind == tok::semicolon || kind == tok::right_brace))
            break;
    }
    skip_to(next_ + ahead);
}

void Parser::recover_at_body() {
    constexpr tok::Set ends{tok::end, tok::left_brace, tok::right_brace};
    Index ahead = 0;
    for (int semicolons = 0; !ends.contains(peek(ahead).kind) && !at_new_statement(ahead); ++ahead) {
        // The heading of a `for` has two semicolons of its own.
        if (peek(ahead).kind == tok::semicolon && (++semicolons > 2 || peek(ahead + 1).starts_line))
            return;
    }
    if (peek(ahead).kind == tok::left_brace)
        skip_to(next_ + ahead);
}

} // namespace glibview::glsl::syntax
