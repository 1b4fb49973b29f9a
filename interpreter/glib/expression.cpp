#include "glib/expression.hpp"

#include "base/fix.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "glib/expression_tokens.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace glibview::glib {
namespace {

/// A binary operator's precedence, from 1 for the loosest. It is 0 for any other symbol.
int precedence_of(std::string_view symbol) {
    constexpr std::array levels{"||", "^^", "&&", "== !=", "< > <= >=", "+ -", "* / %"};
    for (int level = 0; const std::string_view symbols : levels) {
        ++level;
        if (std::ranges::count(split(symbols, " "), symbol) > 0)
            return level;
    }
    return 0;
}

std::optional<OperationIndex> find_operation(std::span<const Operation> known, std::string_view name,
                                             std::size_t operands) {
    for (OperationIndex index = 0; const Operation& operation : known) {
        if (operation.name == name && static_cast<std::size_t>(operation.operands) == operands)
            return index;
        ++index;
    }
    return std::nullopt;
}

Failure explain_call(std::span<const Operation> known, const Location& where, std::string_view name,
                     std::size_t given) {
    std::vector<int> counts;
    std::vector<std::string> functions;
    for (const Operation& operation : known) {
        if (operation.name == name)
            counts.push_back(operation.operands);
        else if (starts_name(operation.name))
            functions.emplace_back(operation.name);
    }
    if (counts.empty())
        return {.message = fmt::format("unknown function '{}'{}", name, did_you_mean(name, functions)),
                .where = where,
                .fixes = spelling_fixes(where, name, functions)};
    return {fmt::format("'{}' takes {} argument{}, not {}", name, fmt::join(counts, " or "),
                        counts.back() == 1 ? "" : "s", given),
            where};
}

/// A recursive-descent parser for one expression. After the first error it skips to the end, so that every
/// rule returns.
class ExpressionParser {
public:
    ExpressionParser(const Location& where, std::span<const Operation> known)
        : where_(where), known_(known), tokens_(tokenize_expression(where)) {
        if (tokens_.size() > limits::expression_tokens)
            fail(where_, fmt::format("this expression is longer than the limit of {} words",
                                     limits::expression_tokens));
    }

    std::optional<ParsedExpression> read(Diagnostics& diagnostics) && {
        read_unary();
        if (peek().kind != LexemeKind::end) {
            std::string whole(where_.text());
            std::erase(whole, '$');
            fail(peek().where,
                 fmt::format("'{}' is outside the expression; write '$({})'", peek().text, whole),
                 {replacement(where_, fmt::format("$({})", whole))});
        }
        return finish(diagnostics);
    }

    std::optional<ParsedExpression> read_bare(Diagnostics& diagnostics) && {
        read_ternary();
        if (peek().kind != LexemeKind::end)
            report_unexpected();
        return finish(diagnostics);
    }

private:
    using LexemeKind = ExpressionToken::Kind;
    using Kind = ParsedExprNode::Kind;

    std::optional<ParsedExpression> finish(Diagnostics& diagnostics) {
        if (!error_)
            return std::move(nodes_);
        diagnostics.add(as_error(*error_, "bad-expression"_code));
        return std::nullopt;
    }

    const ExpressionToken& peek() const { return tokens_[next_]; }

    bool accept(std::string_view symbol) {
        const bool found = peek().text == symbol;
        next_ += found ? 1 : 0;
        return found;
    }

    std::size_t fail(const Location& where, std::string message, std::vector<Fix> fixes = {}) {
        return fail({.message = std::move(message), .where = where, .fixes = std::move(fixes)});
    }

    std::size_t fail(Failure failure) {
        if (!error_)
            error_ = std::move(failure);
        next_ = tokens_.size() - 1;
        return 0;
    }

    /// Adds a node whose text runs from the token `first` to the last token read.
    std::size_t add(std::size_t first, ParsedExprNode node) {
        if (error_)
            return 0;
        node.where = spanning(tokens_[first].where, tokens_[next_ - 1].where);
        nodes_.push_back(std::move(node));
        return nodes_.size() - 1;
    }

    std::size_t add_operation(std::size_t first, std::string_view name,
                              const std::vector<std::size_t>& operands) {
        const auto operation = find_operation(known_, name, operands.size());
        if (!operation)
            return fail(explain_call(known_, tokens_[first].where, name, operands.size()));
        ParsedExprNode node{.kind = Kind::operation, .operation = *operation};
        std::ranges::copy(operands, node.operands.begin());
        return add(first, std::move(node));
    }

    /// Reports the "^" or "**" that is the next word. The fix needs the exponent, so this reads that too.
    void report_power_operator() {
        const Location base = spanning(tokens_[last_operand_].where, tokens_[next_ - 1].where);
        const ExpressionToken& sign = tokens_[next_++];
        const std::size_t first = next_;
        read_unary();
        std::vector<Fix> fixes;
        if (!std::exchange(error_, std::nullopt)) {
            const Location exponent = spanning(tokens_[first].where, tokens_[next_ - 1].where);
            fixes = {replacement(spanning(base, exponent),
                                 fmt::format("pow({}, {})", base.text(), exponent.text()))};
        }
        fail(sign.where, fmt::format("an expression has no '{}'; a power is 'pow(x, y)'", sign.text), fixes);
    }

    /// Reports the next word, which stands where an operator must.
    void report_unexpected() {
        const std::string_view found = peek().text;
        if (found == "^" || found == "**")
            report_power_operator();
        else if (found == "=")
            fail(peek().where, "an expression can't assign; to compare, write '=='",
                 {replacement(peek().where, "==")});
        else if (peek().kind == LexemeKind::symbol && found != "(" && found != "$")
            fail(peek().where, fmt::format("'{}' doesn't belong here", found));
        else
            fail(peek().where, fmt::format("an operator is missing before '{}'", found));
    }

    /// Reads `closing`, or reports its absence. `opening` is the index of the token that it closes.
    void expect(std::string_view closing, std::size_t opening) {
        if (accept(closing))
            return;
        const std::string_view found = peek().text;
        const bool closes_later = std::ranges::count(tokens_, "(", &ExpressionToken::text) <=
                                  std::ranges::count(tokens_, ")", &ExpressionToken::text);
        const bool is_foreign_operator = found == "^" || found == "**" || found == "=";
        if (!is_foreign_operator && (found.empty() || found == ")" || !closes_later))
            fail(tokens_[opening].where, fmt::format("this '{}' has no '{}'", tokens_[opening].text, closing),
                 // After a ':' an operand would still be missing.
                 closing == ":"
                     ? std::vector<Fix>()
                     : std::vector{insertion_after(tokens_[next_ - 1].where, std::string(closing))});
        else
            report_unexpected();
    }

    std::size_t read_ternary() {
        const std::size_t first = next_;
        const std::size_t condition = read_binary(1);
        const std::size_t mark = next_;
        if (!accept("?"))
            return condition;
        const std::size_t if_true = read_ternary();
        expect(":", mark);
        return add_operation(first, conditional_operator, {condition, if_true, read_ternary()});
    }

    std::size_t read_binary(int loosest) {
        const std::size_t first = next_;
        std::size_t left = read_unary();
        while (precedence_of(peek().text) >= loosest) {
            const std::string_view symbol = tokens_[next_++].text;
            left = add_operation(first, symbol, {left, read_binary(precedence_of(symbol) + 1)});
        }
        return left;
    }

    std::size_t read_unary() {
        const std::size_t first = next_;
        if (accept("-") || accept("+") || accept("!"))
            return add_operation(first, tokens_[first].text, {read_unary()});
        const std::size_t operand = read_primary();
        last_operand_ = first;
        return operand;
    }

    std::size_t read_primary() {
        accept("$");
        if (peek().kind == LexemeKind::number)
            return read_literal();
        if (peek().kind == LexemeKind::name)
            return read_name();
        const std::size_t opening = next_;
        if (accept("(")) {
            const std::size_t inner = read_ternary();
            expect(")", opening);
            return inner;
        }
        if (peek().kind == LexemeKind::end)
            return fail(where_, fmt::format("this expression ends too early; a number {} missing",
                                            starts_expression(where_.text()) ? "and a ')' are" : "is"));
        return fail(peek().where, fmt::format("a number or a name is missing before '{}'", peek().text));
    }

    std::size_t read_literal() {
        const std::size_t first = next_++;
        const std::string_view text = tokens_[first].text;
        const auto value = parse_number(text.substr(0, text.find_last_not_of("fF") + 1));
        if (!value || std::abs(*value) > std::numeric_limits<float>::max())
            return fail(tokens_[first].where, fmt::format("'{}' is not a finite number", text));
        return add(first, {.value = static_cast<float>(*value)});
    }

    std::size_t read_name() {
        const std::size_t first = next_++;
        const std::string_view name = tokens_[first].text;
        if (name == "true" || name == "false")
            return add(first, {.value = name == "true" ? 1.F : 0.F});
        if (accept("("))
            return read_call(first);
        const bool is_indexed = accept("[");
        if (!is_indexed && !accept("."))
            return add(first, {.kind = Kind::name, .name = name});
        const std::size_t index = is_indexed ? read_ternary() : read_component();
        if (is_indexed)
            expect("]", first + 1);
        return add(first, {.kind = Kind::element, .name = name, .operands = {index}});
    }

    std::size_t read_component() {
        const std::size_t found = std::string_view("xyzwrgbastpq").find(peek().text);
        if (peek().text.size() != 1 || found == std::string_view::npos)
            return fail(peek().where, "a '.' takes one component: x, y, z or w, or r, g, b or a");
        return add(next_++, {.value = static_cast<float>(found % 4)});
    }

    std::size_t read_call(std::size_t name) {
        std::vector<std::size_t> arguments;
        if (peek().text != ")")
            arguments.push_back(read_ternary());
        while (accept(","))
            arguments.push_back(read_ternary());
        expect(")", name + 1);
        return add_operation(name, tokens_[name].text, arguments);
    }

    const Location& where_;
    std::span<const Operation> known_;
    std::vector<ExpressionToken> tokens_;
    std::size_t next_ = 0;
    std::size_t last_operand_ = 0; ///< The index of the first word of the operand that was read last.
    ParsedExpression nodes_;
    std::optional<Failure> error_;
};

} // namespace

bool starts_expression(std::string_view text) {
    text.remove_prefix(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    return text.starts_with("$(") || (text.starts_with('$') && starts_name(text.substr(1)));
}

std::optional<ParsedExpression> read_expression(const Location& where, Diagnostics& diagnostics) {
    return ExpressionParser(where, operations()).read(diagnostics);
}

std::optional<ParsedExpression> read_bare_expression(const Location& where,
                                                     std::span<const Operation> added_functions,
                                                     Diagnostics& diagnostics) {
    std::vector<Operation> known(operations().begin(), operations().end());
    known.insert(known.end(), added_functions.begin(), added_functions.end());
    return ExpressionParser(where, known).read_bare(diagnostics);
}

} // namespace glibview::glib
