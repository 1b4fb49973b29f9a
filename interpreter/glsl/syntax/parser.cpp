#include "glsl/syntax/parser.hpp"

#include "base/limits.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {

Indices IndexArena::keep(Indices list) {
    constexpr std::size_t block_size = 4096;
    if (blocks_.empty() || blocks_.back().size() + list.size() > blocks_.back().capacity())
        blocks_.emplace_back().reserve(std::max(block_size, list.size()));
    std::vector<Index>& block = blocks_.back();
    block.insert(block.end(), list.begin(), list.end());
    return Indices(block).last(list.size());
}

namespace syntax {

Tree parse(Preprocessed shader, Diagnostics& diagnostics) {
    Tree tree{{std::move(shader)}};
    tree.expressions.reserve(tree.tokens.size());
    Parser(tree, diagnostics).parse();
    return tree;
}

Parser::Nesting::Nesting(Parser& parser) : parser_(parser) {
    if (++parser.depth_ > limits::shader_nesting)
        parser.give_up(fmt::format("the code is nested more than {} deep", limits::shader_nesting));
}

void Parser::parse() {
    unclosed_braces_ = std::ranges::count(tree_.tokens, tok::left_brace, &Token::kind) -
                       std::ranges::count(tree_.tokens, tok::right_brace, &Token::kind);
    while (!at_end()) {
        const Index first = next_;
        if (at(tok::semicolon))
            tree_.stray_semicolons.push_back(next_++);
        else
            tree_.globals.push_back(parse_declaration(Context::global));
        if (is_in_panic_mode_) {
            recover(first);
            accept(tok::right_brace);
        }
    }
}

const Token& Parser::peek(Index ahead) const {
    return tree_.tokens[std::min(next_ + ahead, size_of(tree_.tokens) - 1)];
}

Index Parser::past_brackets(Index ahead) const {
    for (int depth = 0; depth > 0 || peek(ahead).kind == tok::left_bracket; ++ahead) {
        const tok::Kind kind = peek(ahead).kind;
        if (kind == tok::end || tok::statement_ends.contains(kind))
            break;
        depth += static_cast<int>(kind == tok::left_bracket) - static_cast<int>(kind == tok::right_bracket);
    }
    return ahead;
}

bool Parser::accept(tok::Kind kind) {
    const bool is_there = at(kind);
    next_ += is_there ? 1 : 0;
    return is_there;
}

void Parser::expect(tok::Kind symbol) {
    if (!accept(symbol))
        enter_panic_mode(symbol);
}

void Parser::give_up(std::string message) {
    if (!std::exchange(tree_.failed, true))
        diagnostics_.error("limit"_code, tree_.where(next_), std::move(message));
    tree_.is_past_limit = true;
    is_in_panic_mode_ = true;
}

Indices Parser::parse_parenthesised(const std::function<Index()>& parse_one) {
    std::vector<Index> items;
    expect(tok::left_paren);
    if (!is_in_panic_mode_ && peek().text == "void" && peek(1).kind == tok::right_paren)
        ++next_;
    if (!at(tok::right_paren)) {
        do
            items.push_back(parse_one());
        while (accept(tok::comma));
    }
    expect(tok::right_paren);
    return tree_.store.keep(items);
}

} // namespace syntax
} // namespace glibview::glsl
