#include "cpp/parser.hpp"

#include <algorithm>
#include <numeric>

namespace glibview::cpp {
namespace {

/// A brace also closes the other brackets that were left open inside it, so one mistake spoils one block.
std::vector<Index> match_brackets(std::span<const Token> tokens) {
    std::vector<Index> closers(tokens.size());
    std::iota(closers.begin(), closers.end(), 0);
    std::vector<Index> open;
    for (Index i = 0; i < tokens.size(); ++i) {
        const tok::Kind kind = tokens[i].kind;
        while (kind == tok::right_brace && !open.empty() && tokens[open.back()].kind != tok::left_brace)
            open.pop_back();
        if (kind == tok::left_paren || kind == tok::left_bracket || kind == tok::left_brace) {
            open.push_back(i);
        } else if ((kind == tok::right_paren || kind == tok::right_bracket || kind == tok::right_brace) &&
                   !open.empty() && tokens[open.back()].kind == kind - 1) {
            closers[open.back()] = i;
            open.pop_back();
        }
    }
    return closers;
}

} // namespace

Parser::Nesting::Nesting(Parser& parser) : parser_(parser) {
    constexpr int deepest = 100;
    if (++parser_.depth_ > deepest)
        parser_.has_failed_ = true;
}

Parser::Parser(Tree& tree) : tree_(tree), closers_(match_brackets(tree.tokens)) {}

const Token& Parser::token_at(Index position) const {
    return tree_.tokens[std::min<std::size_t>(position, tree_.tokens.size() - 1)];
}

Index Parser::take() {
    return next_ + 1 < tree_.tokens.size() ? next_++ : next_;
}

bool Parser::accept(tok::Kind kind) {
    const bool is_there = is_at(kind);
    if (is_there)
        take();
    return is_there;
}

bool Parser::accept(std::string_view word) {
    return peek().text == word && accept(peek().kind);
}

void Parser::expect(tok::Kind kind) {
    if (!accept(kind))
        has_failed_ = true;
}

void Parser::skip() {
    next_ = closers_[next_];
    take();
}

void Parser::skip_statement() {
    for (bool is_last = false; !is_last; is_last = is_last || is_at(tok::right_brace) || is_at(tok::end)) {
        is_last = is_at(tok::semicolon) || is_at(tok::left_brace) || is_at(tok::right_brace);
        skip();
    }
}

Index Parser::add(Expression expression) {
    tree_.expressions.push_back(std::move(expression));
    return glsl::size_of(tree_.expressions) - 1;
}

Index Parser::add(Statement statement) {
    tree_.statements.push_back(std::move(statement));
    return glsl::size_of(tree_.statements) - 1;
}

/// A global that is declared again, as after `extern`, is the same variable.
Index Parser::declare(Variable variable) {
    const auto [entry, is_new] = scopes_.back().try_emplace(variable.name);
    if (is_new || scopes_.size() > 1) {
        entry->second = glsl::size_of(tree_.variables);
        tree_.variables.emplace_back();
    }
    if (tree_.variables[entry->second].initialiser == none)
        tree_.variables[entry->second] = std::move(variable);
    return entry->second;
}

Index Parser::find_variable(std::string_view name) const {
    const auto scope =
        std::find_if(scopes_.rbegin(), scopes_.rend(), [&](const auto& one) { return one.contains(name); });
    return scope == scopes_.rend() ? none : scope->find(name)->second;
}

void Parser::parse_file() {
    while (!is_at(tok::end)) {
        // What a namespace or `extern "C"` encloses is read as if it were outside.
        if (accept("namespace") || (peek(1).kind == tok::quoted && accept("extern"))) {
            if (!is_at(tok::left_brace))
                take();
            accept(tok::left_brace);
        } else if (accept("template")) {
            next_ = after_template_arguments(next_);
        } else if (starts_declaration()) {
            const Index declaration = parse_statement();
            tree_.globals.push_back(declaration);
        } else {
            skip_statement();
        }
    }
}

Tree parse(glsl::Preprocessed text) {
    Tree tree{std::move(text)};
    Parser(tree).parse_file();
    return tree;
}

} // namespace glibview::cpp
