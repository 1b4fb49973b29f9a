#pragma once

#include "cpp/tree.hpp"

namespace glibview::cpp {

/// A recursive-descent parser, which also finds the variable that each name stands for. Private to cpp/.
///
/// Most types are declared in headers that are not read. So a declaration is recognised by its form: a name
/// that is no variable, followed by another name.
class Parser {
public:
    explicit Parser(Tree& tree);

    void parse_file();

private:
    /// Counts one level of nesting while it exists. Past the limit, the statement fails.
    class Nesting {
    public:
        explicit Nesting(Parser& parser);
        ~Nesting() { --parser_.depth_; }

    private:
        Parser& parser_;
    };

    const Token& token_at(Index position) const;
    const Token& peek(Index ahead = 0) const { return token_at(next_ + ahead); }
    bool is_at(tok::Kind kind) const { return peek().kind == kind; }
    Index take();
    bool accept(tok::Kind kind);
    bool accept(std::string_view word);
    void expect(tok::Kind kind);
    /// Skips one token, or a bracket with all that it encloses.
    void skip();
    void skip_statement();

    Index add(Expression expression);
    Index add(Statement statement);
    Index declare(Variable variable);
    Index find_variable(std::string_view name) const;

    // parse_declarations.cpp
    Index after_qualifiers(Index position) const;
    Index after_template_arguments(Index position) const;
    std::optional<Type> named_type(Index position) const;
    bool starts_declaration() const;
    bool starts_type() const;
    Type parse_type();
    Type parse_pointers(Type type);
    Type parse_record();
    void parse_enumerators();
    Index parse_declaration();
    bool parse_declarator(Variable variable, Statement& declarations);
    void parse_dimensions(Variable& variable);
    Index parse_function(Type result);

    // parse_statements.cpp
    Index parse_statement();
    Index parse_statement_or_fail();
    Index parse_block();
    Index parse_condition();
    Index parse_for();

    // parse_expressions.cpp
    Index parse_expression();
    Index parse_assignment();
    Index parse_binary(int lowest_precedence);
    Index parse_prefix();
    bool starts_cast() const;
    Index parse_postfix(Index operand);
    Index parse_primary();
    Index parse_name();
    std::vector<Index> parse_list(tok::Kind close);
    Index add_number(const Number& number);

    Tree& tree_;
    std::vector<Index> closers_; ///< For each opening bracket, its partner. For any other token, itself.
    std::vector<std::map<std::string_view, Index>> scopes_{1};
    std::map<std::string_view, Type> types_;
    Index next_ = 0;
    int depth_ = 0;
    bool has_failed_ = false; ///< True if the statement that is being parsed is not understood.
};

} // namespace glibview::cpp
