#pragma once

#include "glsl/syntax/tree.hpp"

namespace glibview::glsl::syntax {

/// A recursive-descent parser, which looks up no names. After a syntax error it is in panic mode: it takes no
/// more tokens until it has skipped to a place where it can go on (recovery.cpp). Code in an editor is half
/// typed most of the time, so the parser loses as little as it can: usually only the rest of one line.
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
    void give_up(std::string message);
    Indices keep(std::initializer_list<Index> list) { return tree_.store.keep({list.begin(), list.size()}); }
    /// Parses `(a, b)`, `()` or `(void)`, and returns what `parse_one` gives for each item.
    Indices parse_parenthesised(const std::function<Index()>& parse_one);

    // recovery.cpp
    void enter_panic_mode(tok::Kind expected = tok::end);
    /// Whether the token that is `ahead` starts a line with what can only be a new statement or declaration.
    bool at_new_statement(Index ahead = 0) const;
    bool at_function_definition(Index ahead = 0) const;
    /// Whether the open block lacks its '}', because the next function starts here.
    bool at_unclosed_block_end() const;
    /// Skips the rest of the statement or declaration that began at the token `first`.
    void recover(Index first);
    /// After an error in the heading of a function, an `if` or a loop, skips to its '{'. Stays in panic mode
    /// if there is none.
    void recover_at_body();
    void skip_to(Index token);
    std::size_t error_count() const {
        return tree_.later_syntax_errors.size() + (tree_.syntax_error ? 1 : 0);
    }

    // parse_declarations.cpp
    bool at_qualifier(bool follows_qualifier) const;
    bool at_precision() const;
    bool at_declaration() const;
    Index parse_declaration(Context context);
    Index parse_single_declaration(Context context);
    Index add(Declaration declaration, bool is_well_formed = true);
    Declaration parse_qualifiers();
    void parse_layout(Declaration& declaration);
    void parse_type(Declaration& declaration, Context context);
    Indices parse_array_sizes();
    Declarator parse_declarator();
    /// Returns false if the function's heading has an error.
    bool parse_function(Declaration& declaration, Context context);

    // parse_statements.cpp
    Index parse_statement();
    void parse_compound(Statement& statement, std::vector<Index>& children);
    void parse_body(Statement& statement, std::vector<Index>& children);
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
    tok::Kind expected_ = tok::end; ///< The symbol whose absence started the panic.
    /// How many more '{' than '}' the shader has, less those that the parser has closed by itself.
    std::ptrdiff_t unclosed_braces_ = 0;
    int depth_ = 0;
};

} // namespace glibview::glsl::syntax
