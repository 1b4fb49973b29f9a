#pragma once

#include "glsl/syntax/tree.hpp"

namespace glibview::glsl::syntax {

/// A recursive-descent parser, which looks up no names. After a syntax error it is in panic mode: it takes no
/// more tokens until recover() has skipped to the end of the statement.
class Parser {
public:
    Parser(Tree& tree, Diagnostics& diagnostics) : tree_(tree), diagnostics_(diagnostics) {}

    void parse();

private:
    /// Counts one level of recursion while it lives. Past the limit, the parser gives up.
    class Nesting {
    public:
        explicit Nesting(Parser& parser);
        ~Nesting() { --parser_.depth_; }
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;

    private:
        Parser& parser_;
    };

    enum class Context { global, local, member, parameter };

    // parser.cpp
    const Token& peek(Index ahead = 0) const;
    bool at(tok::Kind kind) const { return !is_in_panic_mode_ && peek().kind == kind; }
    bool at(const tok::Set& kinds) const { return !is_in_panic_mode_ && kinds.contains(peek().kind); }
    bool at_end() const { return tree_.is_past_limit || peek().kind == tok::end; }
    /// How far ahead the first token is that follows any `[...]` from `ahead` on.
    Index past_brackets(Index ahead) const;
    bool accept(tok::Kind kind);
    void expect(tok::Kind symbol);
    void enter_panic_mode(tok::Kind expected = tok::end);
    void give_up(std::string message);
    void recover();
    Indices keep(std::initializer_list<Index> list) { return tree_.store.keep({list.begin(), list.size()}); }
    /// Parses `(a, b)`, `()` or `(void)`, and returns what `parse_one` gives for each item.
    Indices parse_parenthesised(const std::function<Index()>& parse_one);

    // parse_declarations.cpp
    bool at_qualifier(bool follows_qualifier) const;
    bool at_precision() const;
    bool at_declaration() const;
    Index parse_declaration(Context context);
    Index parse_single_declaration(Context context);
    Index add(Declaration declaration);
    Declaration parse_qualifiers();
    void parse_layout(Declaration& declaration);
    void parse_type(Declaration& declaration, Context context);
    Indices parse_array_sizes();
    Declarator parse_declarator();
    void parse_function(Declaration& declaration, Context context);

    // parse_statements.cpp
    Index parse_statement();
    void parse_compound(Statement& statement, std::vector<Index>& children);
    void parse_simple(Statement& statement);
    void parse_condition(Statement& statement);

    // parse_expressions.cpp
    Index parse_expression();
    Index parse_assignment();
    Index parse_ternary();
    Index parse_binary(int lowest);
    Index parse_unary();
    Index parse_postfix();
    Index parse_primary();
    Index parse_initialiser();
    Index add(Expression::Kind kind, Index first, Index token, Indices operands = {});

    Tree& tree_;
    Diagnostics& diagnostics_;
    Index next_ = 0;
    bool is_in_panic_mode_ = false;
    int depth_ = 0;
};

} // namespace glibview::glsl::syntax
