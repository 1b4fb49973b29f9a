#include "glsl/syntax/parser.hpp"

namespace glibview::glsl::syntax {

Index Parser::parse_statement() {
    const Nesting nesting(*this);
    Statement statement{.tokens = {next_}};
    if (!is_in_panic_mode_) {
        std::vector<Index> children;
        parse_compound(statement, children);
        statement.children = tree_.store.keep(children);
        if (is_in_panic_mode_) {
            statement.kind = Statement::Kind::unparsed;
            recover(statement.tokens.begin);
        }
    }
    statement.tokens.end = next_;
    tree_.statements.push_back(statement);
    return size_of(tree_.statements) - 1;
}

void Parser::parse_compound(Statement& statement, std::vector<Index>& children) {
    using enum Statement::Kind;
    if (accept(tok::left_brace)) {
        statement.kind = block;
        while (!at_end() && !at(tok::right_brace) && !at_unclosed_block_end())
            children.push_back(parse_statement());
        unclosed_braces_ -= at(tok::right_brace) ? 0 : 1;
        expect(tok::right_brace);
    } else if (at({tok::kw_if, tok::kw_while, tok::kw_switch})) {
        const bool is_if = at(tok::kw_if);
        statement.kind = is_if ? if_ : at(tok::kw_while) ? while_ : switch_;
        ++next_;
        expect(tok::left_paren);
        parse_condition(statement);
        expect(tok::right_paren);
        parse_body(statement, children);
        if (is_if && accept(tok::kw_else))
            children.push_back(parse_statement());
    } else if (accept(tok::kw_for)) {
        statement.kind = for_;
        expect(tok::left_paren);
        children.push_back(parse_statement());
        if (!at(tok::semicolon))
            parse_condition(statement);
        expect(tok::semicolon);
        if (!at(tok::right_paren))
            statement.step = parse_expression();
        expect(tok::right_paren);
        parse_body(statement, children);
    } else if (accept(tok::kw_do)) {
        statement.kind = do_;
        children.push_back(parse_statement());
        expect(tok::kw_while);
        statement.expression = parse_expression();
        expect(tok::semicolon);
    } else {
        parse_simple(statement);
    }
}

void Parser::parse_body(Statement& statement, std::vector<Index>& children) {
    if (is_in_panic_mode_) {
        statement.kind = Statement::Kind::unparsed;
        recover_at_body();
    }
    children.push_back(parse_statement());
}

void Parser::parse_simple(Statement& statement) {
    using enum Statement::Kind;
    // Before 1.30 `case` may be a name, so there it takes a colon to make a label.
    const bool is_case = at(tok::kw_case) && (tree_.language_version() >= 130 || peek(2).kind == tok::colon ||
                                              peek(3).kind == tok::colon);
    if (is_case || at(tok::kw_default)) {
        statement.kind = label;
        if (tree_.kind(next_++) == tok::kw_case)
            statement.expression = parse_expression();
        expect(tok::colon);
        return;
    }
    if (at(tok::semicolon)) {
        statement.kind = empty;
    } else if (accept(tok::kw_discard)) {
        statement.kind = discard;
    } else if (accept(tok::kw_break) || accept(tok::kw_continue)) {
        statement.kind = jump;
    } else if (accept(tok::kw_return)) {
        statement.kind = return_;
        if (!at(tok::semicolon))
            statement.expression = parse_expression();
    } else if (at_declaration()) {
        statement.kind = declaration;
        statement.declaration = parse_declaration(Context::local);
        return;
    } else {
        statement.kind = expression;
        statement.expression = parse_expression();
    }
    expect(tok::semicolon);
}

void Parser::parse_condition(Statement& statement) {
    const Index type = at(tok::qualifiers) && peek(1).text == "bool" ? 1 : 0;
    if (statement.is_loop() && peek(type).text == "bool" && peek(type + 1).is_word())
        statement.declaration = parse_single_declaration(Context::local);
    else
        statement.expression = parse_expression();
}

} // namespace glibview::glsl::syntax
