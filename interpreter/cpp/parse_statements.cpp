#include "cpp/parser.hpp"

namespace glibview::cpp {

/// This never fails: a statement that is not understood is skipped.
Index Parser::parse_statement() {
    const Index start = next_;
    if (has_failed_)
        return add(Statement{.token = start});
    const Index statement = parse_statement_or_fail();
    if (!std::exchange(has_failed_, false))
        return statement;
    next_ = start;
    skip_statement();
    const Index variable = find_variable(token_at(start).text);
    if (variable == none || token_at(start + 1).kind == tok::dot)
        return add(Statement{.token = start});
    // The statement probably assigns to its first word, whose old value would then be wrong.
    const Index target =
        add(Expression{.kind = Expression::Kind::variable, .token = start, .target = variable});
    const Index unknown = add(Expression{.token = start});
    return add(
        Statement{Statement::Kind::expression, start,
                  add(Expression{Expression::Kind::assignment, start, {target, unknown}, tok::equal})});
}

Index Parser::parse_statement_or_fail() {
    using enum Statement::Kind;
    const Nesting nesting(*this);
    Statement statement{.token = next_};
    if (has_failed_ || accept(tok::semicolon))
        return add(std::move(statement));
    if (is_at(tok::left_brace))
        return parse_block();
    if (accept("for"))
        return parse_for();

    const std::string_view word = peek().text;
    if (accept("if") || accept("while") || accept("switch")) {
        statement.kind = word == "if" ? if_ : word == "while" ? loop : switch_;
        statement.expression = parse_condition();
        statement.children = {parse_statement()};
        if (statement.kind == if_ && accept("else"))
            statement.children.push_back(parse_statement());
    } else if (accept("do")) {
        statement.kind = do_loop;
        statement.children = {parse_statement()};
        accept("while");
        statement.expression = parse_condition();
        expect(tok::semicolon);
    } else if (accept("case") || accept("default")) {
        statement.kind = case_;
        statement.expression = word == "case" ? parse_binary(1) : none;
        expect(tok::colon);
    } else if (accept("return") || accept("break") || accept("continue")) {
        statement.kind = word == "return" ? return_ : word == "break" ? break_ : continue_;
        statement.expression = is_at(tok::semicolon) ? none : parse_expression();
        expect(tok::semicolon);
    } else if (accept("delete") || accept("goto") || accept("throw")) {
        skip_statement();
    } else if (starts_declaration()) {
        return parse_declaration();
    } else {
        statement.kind = expression;
        statement.expression = parse_expression();
        expect(tok::semicolon);
    }
    return add(std::move(statement));
}

/// A file that is cut short ends its open blocks.
Index Parser::parse_block() {
    Statement block{.token = next_};
    expect(tok::left_brace);
    scopes_.emplace_back();
    while (!has_failed_ && !is_at(tok::end) && !accept(tok::right_brace))
        block.children.push_back(parse_statement());
    scopes_.pop_back();
    return add(std::move(block));
}

Index Parser::parse_condition() {
    expect(tok::left_paren);
    const Index condition = parse_expression();
    expect(tok::right_paren);
    return condition;
}

/// Makes a block of the first statement and the loop. A loop over a range gets an unknown condition.
Index Parser::parse_for() {
    Statement block{.token = next_};
    Statement loop{Statement::Kind::loop, next_};
    scopes_.emplace_back();
    const Index close = closers_[next_];
    Index semicolon = next_ + 1;
    while (semicolon < close && token_at(semicolon).kind != tok::semicolon)
        semicolon = closers_[semicolon] + 1;
    if (semicolon >= close) {
        loop.expression = add(Expression{.token = next_});
        skip();
    } else {
        take();
        block.children.push_back(parse_statement());
        loop.expression = is_at(tok::semicolon) ? add_number(Number::integer(1)) : parse_expression();
        expect(tok::semicolon);
        loop.step = is_at(tok::right_paren) ? none : parse_expression();
        expect(tok::right_paren);
    }
    loop.children = {parse_statement()};
    scopes_.pop_back();
    block.children.push_back(add(std::move(loop)));
    return add(std::move(block));
}

} // namespace glibview::cpp
