#include "dap/expression.hpp"
#include "glsl/syntax/operators.hpp"
#include "glsl/syntax/tokenizer.hpp"

#include <fmt/format.h>

namespace glibview::dap {
namespace {

namespace tok = glsl::tok;

/// This also bounds the depth of the recursion.
constexpr std::size_t max_expression_tokens = 200;

/// After the first mistake, every token reads as the end, so the parser unwinds by itself.
class ExpressionParser {
public:
    explicit ExpressionParser(glsl::TokenSpan tokens) : tokens_(tokens) {}

    Result<Expression> parse() {
        Expression whole = binary(1);
        if (next_kind() == tok::equal)
            return Failure{"a recorded run can't be changed; to compare two values, write '=='"};
        expect(tok::end);
        return failure_ ? Result<Expression>(*failure_) : std::move(whole);
    }

private:
    tok::Kind next_kind() const { return failure_ ? tok::end : tokens_[position_].kind; }

    bool accept(tok::Kind kind) {
        const bool is_next = next_kind() == kind;
        position_ += is_next && kind != tok::end ? 1 : 0;
        return is_next;
    }

    void fail() {
        if (!failure_)
            failure_ = Failure{next_kind() == tok::end
                                   ? "the expression is not complete"
                                   : fmt::format("'{}' can't be used here", tokens_[position_].text)};
    }

    void expect(tok::Kind kind) {
        if (!accept(kind))
            fail();
    }

    Expression take(Expression::Kind kind, std::vector<Expression> operands = {}) {
        const glsl::Token& token = tokens_[position_++];
        return {kind, token.kind, std::string(token.text), std::move(operands)};
    }

    /// Words such as `sample` are keywords only in some places.
    bool is_name_next() const { return next_kind() == tok::identifier || next_kind() >= tok::kw_buffer; }

    Expression binary(int lowest_precedence) {
        Expression left = unary();
        while (glsl::precedence(next_kind()) >= lowest_precedence) {
            left = take(Expression::Kind::operation, {left});
            left.operands.push_back(binary(glsl::precedence(left.symbol) + 1));
        }
        return left;
    }

    Expression unary() {
        if (next_kind() != tok::minus && next_kind() != tok::plus && next_kind() != tok::bang)
            return selections_of(primary());
        Expression operation = take(Expression::Kind::operation);
        operation.operands.push_back(unary());
        return operation;
    }

    Expression selections_of(Expression whole) {
        while (next_kind() == tok::dot || next_kind() == tok::left_bracket) {
            if (!accept(tok::dot)) {
                whole = take(Expression::Kind::index, {whole});
                whole.operands.push_back(binary(1));
                expect(tok::right_bracket);
            } else if (is_name_next()) {
                whole = take(Expression::Kind::member, {whole});
            } else {
                fail();
            }
        }
        return whole;
    }

    Expression primary() {
        if (next_kind() == tok::number || next_kind() == tok::kw_true || next_kind() == tok::kw_false)
            return take(Expression::Kind::literal);
        if (!is_name_next()) {
            expect(tok::left_paren);
            Expression inner = failure_ ? Expression() : binary(1);
            expect(tok::right_paren);
            return inner;
        }
        Expression named = take(Expression::Kind::name);
        if (accept(tok::left_paren)) {
            named.kind = Expression::Kind::call;
            do
                named.operands.push_back(binary(1));
            while (accept(tok::comma));
            expect(tok::right_paren);
        }
        return named;
    }

    glsl::TokenSpan tokens_;
    std::size_t position_ = 0;
    std::optional<Failure> failure_;
};

} // namespace

Result<Expression> parse_expression(std::string_view text) {
    std::deque<std::string> spliced_text;
    const glsl::Tokenized tokenized = glsl::tokenize(text, 0, max_expression_tokens + 1, spliced_text);
    if (tokenized.tokens.size() > max_expression_tokens)
        return Failure{"the expression is too long"};
    return ExpressionParser(tokenized.tokens).parse();
}

} // namespace glibview::dap
