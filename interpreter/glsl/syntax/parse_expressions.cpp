#include "base/limits.hpp"
#include "glsl/syntax/operators.hpp"
#include "glsl/syntax/parser.hpp"

#include <fmt/format.h>

namespace glibview::glsl::syntax {

using ExpressionKind = Expression::Kind;

Index Parser::add(ExpressionKind kind, Index first, Index token, Indices operands) {
    int height = 1;
    for (const Index operand : operands)
        height = std::max(height, tree_.expressions[operand].height + 1);
    if (height > limits::shader_expression_height)
        give_up(
            fmt::format("this expression chains more than {} operations", limits::shader_expression_height));
    tree_.expressions.push_back({kind, static_cast<std::uint16_t>(height), token, {first, next_}, operands});
    return size_of(tree_.expressions) - 1;
}

Index Parser::parse_expression() {
    const Index first = next_;
    Index left = parse_assignment();
    while (at(tok::comma)) {
        const Index comma = next_++;
        left = add(ExpressionKind::binary, first, comma, keep({left, parse_assignment()}));
    }
    return left;
}

Index Parser::parse_assignment() {
    const Nesting nesting(*this);
    const Index first = next_;
    const Index target = parse_ternary();
    if (!at(tok::assignments))
        return target;
    const Index symbol = next_++;
    return add(ExpressionKind::assignment, first, symbol, keep({target, parse_assignment()}));
}

Index Parser::parse_ternary() {
    const Index first = next_;
    const Index condition = parse_binary(1);
    if (!at(tok::question))
        return condition;
    const Index symbol = next_++;
    const Index yes = parse_expression();
    expect(tok::colon);
    return add(ExpressionKind::ternary, first, symbol, keep({condition, yes, parse_assignment()}));
}

Index Parser::parse_binary(int lowest) {
    const Index first = next_;
    Index left = parse_unary();
    while (!is_in_panic_mode_ && precedence(peek().kind) >= lowest) {
        const Index symbol = next_++;
        const Index right = parse_binary(precedence(tree_.kind(symbol)) + 1);
        left = add(ExpressionKind::binary, first, symbol, keep({left, right}));
    }
    return left;
}

Index Parser::parse_unary() {
    const bool is_increment = at({tok::plus_plus, tok::minus_minus});
    if (!is_increment && !at({tok::plus, tok::minus, tok::bang, tok::tilde}))
        return parse_postfix();
    const Nesting nesting(*this);
    const Index symbol = next_++;
    return add(is_increment ? ExpressionKind::increment : ExpressionKind::unary, symbol, symbol,
               keep({parse_unary()}));
}

Index Parser::parse_postfix() {
    const Index first = next_;
    for (Index owner = parse_primary();;) {
        const Index token = next_;
        if (accept(tok::left_bracket)) {
            const Index index = parse_expression();
            expect(tok::right_bracket);
            owner = add(ExpressionKind::index, first, token, keep({owner, index}));
        } else if (accept(tok::plus_plus) || accept(tok::minus_minus)) {
            owner = add(ExpressionKind::increment, first, token, keep({owner}));
        } else if (!accept(tok::dot)) {
            return owner;
        } else if (!at(tok::words) || at_new_statement()) {
            enter_panic_mode();
        } else if (tree_.text(next_++) == "length" && accept(tok::left_paren)) {
            expect(tok::right_paren);
            owner = add(ExpressionKind::length, first, token + 1, keep({owner}));
        } else {
            owner = add(ExpressionKind::member, first, token + 1, keep({owner}));
        }
    }
}

Index Parser::parse_primary() {
    if (at(tok::kw_const) && peek(1).is_word() && peek(past_brackets(2)).kind == tok::left_paren)
        tree_.stray_consts.push_back(next_++);
    const Index first = next_;
    if (accept(tok::left_paren)) {
        const Index inner = parse_expression();
        expect(tok::right_paren);
        return add(ExpressionKind::group, first, first, keep({inner}));
    }
    if (accept(tok::number) || accept(tok::kw_true) || accept(tok::kw_false))
        return add(ExpressionKind::literal, first, first);
    if (!at(tok::words) || at_new_statement()) {
        enter_panic_mode();
        return add(ExpressionKind::invalid, first, first);
    }
    ++next_;
    if (peek(past_brackets(0)).kind != tok::left_paren)
        return add(ExpressionKind::name, first, first);

    const Nesting nesting(*this);
    const bool is_array = at(tok::left_bracket);
    if (is_array)
        tree_.array_sizes[first] = parse_array_sizes();
    const Indices arguments = parse_parenthesised([&] { return parse_assignment(); });
    return add(is_array ? ExpressionKind::constructor : ExpressionKind::call, first, first, arguments);
}

Index Parser::parse_initialiser() {
    if (!at(tok::left_brace))
        return parse_assignment();
    const Nesting nesting(*this);
    const Index first = next_;
    std::vector<Index> items;
    expect(tok::left_brace);
    do
        items.push_back(parse_initialiser());
    while (accept(tok::comma) && !at(tok::right_brace));
    expect(tok::right_brace);
    return add(ExpressionKind::list, first, first, tree_.store.keep(items));
}

} // namespace glibview::glsl::syntax
