#include "base/text.hpp"
#include "cpp/parser.hpp"
#include "glsl/syntax/operators.hpp"

#include <numbers>

namespace glibview::cpp {
namespace {

using ExpressionKind = Expression::Kind;

Number literal_value(std::string_view text) {
    if (const auto whole = glsl::integer_value(text.substr(0, text.find_last_not_of("uUlL") + 1)))
        return Number::integer(*whole);
    const auto number = number_prefix(text);
    return number ? Number::real(number->value) : Number();
}

/// The constants of the headers that are not read.
std::optional<Number> library_constant(std::string_view name) {
    constexpr double pi = std::numbers::pi;
    static const std::map<std::string_view, Number> constants{
        {"true", Number::integer(1)},     {"false", Number::integer(0)},    {"TRUE", Number::integer(1)},
        {"FALSE", Number::integer(0)},    {"GL_TRUE", Number::integer(1)},  {"GL_FALSE", Number::integer(0)},
        {"NULL", Number::integer(0)},     {"nullptr", Number::integer(0)},  {"M_PI", Number::real(pi)},
        {"M_PI_2", Number::real(pi / 2)}, {"M_PI_4", Number::real(pi / 4)}, {"F_PI", Number::real(pi)},
        {"F_2_PI", Number::real(2 * pi)}, {"F_PI_2", Number::real(pi / 2)}};
    const auto found = constants.find(name);
    return found == constants.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

Index Parser::add_number(const Number& number) {
    return add(Expression{.kind = ExpressionKind::number, .token = next_, .number = number});
}

Index Parser::parse_expression() {
    Index left = parse_assignment();
    while (is_at(tok::comma) && !has_failed_) {
        const Index comma = take();
        left = add(Expression{ExpressionKind::binary, comma, {left, parse_assignment()}, tok::comma});
    }
    return left;
}

Index Parser::parse_assignment() {
    const Nesting nesting(*this);
    const Index left = parse_binary(1);
    const Index symbol = next_;
    if (has_failed_)
        return left;
    if (tok::assignments.contains(peek().kind)) {
        take();
        return add(Expression{
            ExpressionKind::assignment, symbol, {left, parse_assignment()}, token_at(symbol).kind});
    }
    if (!accept(tok::question))
        return left;
    const Index if_true = parse_expression();
    expect(tok::colon);
    return add(Expression{ExpressionKind::conditional, symbol, {left, if_true, parse_assignment()}});
}

Index Parser::parse_binary(int lowest_precedence) {
    Index left = parse_prefix();
    while (!has_failed_ && glsl::precedence(peek().kind) >= lowest_precedence) {
        const Index symbol = take();
        const tok::Kind kind = token_at(symbol).kind;
        left = add(Expression{
            ExpressionKind::binary, symbol, {left, parse_binary(glsl::precedence(kind) + 1)}, kind});
    }
    return left;
}

/// A cast is a type in parentheses. An unknown name is a type if a star ends it, or a word follows it.
bool Parser::starts_cast() const {
    const Index close = closers_[next_];
    if (!is_at(tok::left_paren) || close <= next_ + 1 || !peek(1).is_word())
        return false;
    constexpr tok::Set type_tokens{tok::identifier, tok::star, tok::ampersand, scope_operator};
    for (Index i = next_ + 1; i < close; ++i) {
        if (!type_tokens.contains(token_at(i).kind))
            return false;
    }
    return token_at(close - 1).kind == tok::star || named_type(close - 1) ||
           (close == next_ + 2 && find_variable(peek(1).text) == none && token_at(close + 1).is_word());
}

Index Parser::parse_prefix() {
    const Nesting nesting(*this);
    Expression expression{.token = next_};
    constexpr tok::Set operators{tok::plus, tok::minus,     tok::bang,      tok::tilde,
                                 tok::star, tok::ampersand, tok::plus_plus, tok::minus_minus};
    if (has_failed_)
        return add(std::move(expression));
    if (operators.contains(peek().kind)) {
        expression.kind = ExpressionKind::prefix;
        expression.symbol = token_at(take()).kind;
        expression.operands = {parse_prefix()};
    } else if (const bool is_size = accept("sizeof"); is_size || starts_cast()) {
        expression.kind = is_size ? ExpressionKind::size_of : ExpressionKind::construction;
        const bool has_type = starts_cast();
        if (has_type) {
            take();
            expression.type = parse_pointers(parse_type());
            expect(tok::right_paren);
        }
        if (!is_size || !has_type)
            expression.operands = {parse_prefix()};
    } else if (accept("new")) {
        expression.kind = ExpressionKind::allocation;
        parse_pointers(parse_type());
        if (is_at(tok::left_bracket))
            expression.kind = ExpressionKind::unknown;
        while (is_at(tok::left_bracket) || is_at(tok::left_paren))
            skip();
    } else {
        return parse_postfix(parse_primary());
    }
    return add(std::move(expression));
}

std::vector<Index> Parser::parse_list(tok::Kind close) {
    std::vector<Index> items;
    while (!has_failed_ && !accept(close)) {
        items.push_back(parse_assignment());
        if (!is_at(close))
            expect(tok::comma);
    }
    return items;
}

Index Parser::parse_postfix(Index operand) {
    while (!has_failed_) {
        Expression expression{.token = next_, .operands = {operand}};
        if (accept(tok::left_paren)) {
            expression.kind = ExpressionKind::call;
            expression.token = tree_.expressions[operand].token;
            for (const Index argument : parse_list(tok::right_paren))
                expression.operands.push_back(argument);
        } else if (accept(tok::left_bracket)) {
            expression.kind = ExpressionKind::subscript;
            expression.operands.push_back(parse_expression());
            expect(tok::right_bracket);
        } else if (accept(tok::dot)) {
            expression.kind = ExpressionKind::member;
            expression.token = next_;
            expect(tok::identifier);
        } else if (is_at(tok::plus_plus) || is_at(tok::minus_minus)) {
            expression.kind = ExpressionKind::postfix;
            expression.symbol = token_at(take()).kind;
        } else {
            break;
        }
        operand = add(std::move(expression));
    }
    return operand;
}

Index Parser::parse_primary() {
    Expression expression{.token = next_};
    if (is_at(tok::identifier) || is_at(scope_operator))
        return parse_name();
    if (is_at(tok::number))
        return add_number(literal_value(token_at(take()).text));
    if (is_at(tok::quoted) && peek().text.starts_with('\''))
        return add_number(Number::integer(static_cast<unsigned char>(unescaped(token_at(take()).text)[0])));
    if (accept(tok::left_paren)) {
        const Index inner = parse_expression();
        expect(tok::right_paren);
        return inner;
    }
    if (is_at(tok::quoted)) {
        expression.kind = ExpressionKind::text;
        while (is_at(tok::quoted))
            expression.target = take();
    } else if (accept(tok::left_brace)) {
        expression.kind = ExpressionKind::braces;
        expression.operands = parse_list(tok::right_brace);
    } else if (is_at(tok::left_bracket)) {
        skip();
        expression.kind = ExpressionKind::lambda;
        expression.target = parse_function({});
    } else if (!peek().text.starts_with("R\"") || !accept(tok::invalid_character)) {
        has_failed_ = true;
    }
    return add(std::move(expression));
}

Index Parser::parse_name() {
    const bool is_librarys = (peek().text == "glm" || peek().text == "std") && peek(1).kind == scope_operator;
    std::optional<Type> type = named_type(next_);
    next_ = after_qualifiers(next_);
    Expression expression{ExpressionKind::name, next_};
    const std::string_view name = peek().text;
    expect(tok::identifier);
    expression.target = is_librarys ? none : find_variable(name);
    if (expression.target != none) {
        expression.kind = ExpressionKind::variable;
        return add(std::move(expression));
    }
    if (const auto constant = library_constant(name))
        return add_number(*constant);
    if (name.ends_with("_cast") && accept(tok::less)) {
        type = parse_pointers(parse_type());
        expect(tok::greater);
    } else if (is_librarys || type) {
        next_ = after_template_arguments(next_);
    }
    if (type && (is_at(tok::left_paren) || is_at(tok::left_brace))) {
        expression.kind = ExpressionKind::construction;
        expression.type = *type;
        expression.operands =
            parse_list(token_at(take()).kind == tok::left_paren ? tok::right_paren : tok::right_brace);
    }
    return add(std::move(expression));
}

} // namespace glibview::cpp
