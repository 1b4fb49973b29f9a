#pragma once

#include "glsl/semantics/shader.hpp"

#include <unordered_map>

namespace glibview::glsl {

/// The semantic pass: one walk over the tree, in the order of the text.
class Resolver {
public:
    Resolver(Shader& shader, const syntax::Tree& tree, bool gstap, Diagnostics& diagnostics)
        : shader_(shader), tree_(tree), gstap_(gstap), diagnostics_(diagnostics) {}

    void run();

private:
    /// What a name stands for in a scope: a variable, or else a structure.
    struct Symbol {
        std::string_view name;
        Index variable = none;
        Type structure;
    };

    // resolver.cpp: scopes and statements.
    void close_scope(std::size_t size, Index end);
    void make_visible(Index variable, Index token);
    void make_visible(const Symbol& symbol);
    const Symbol* find_symbol(std::string_view name) const;
    Index find_variable(Index token);
    Index mention(const BuiltIn& built_in, Index token);
    Index add_use(Index token, Index variable);
    void mark_feeding(Index first_use, Index variable);
    void note_skipped_code(Index end);
    void resolve_statement(Index index);
    void resolve_clauses(Statement& statement);

    // resolve_declarations.cpp
    std::optional<Type> find_type(Index token);
    Type array_of(const Type& element, int size);
    Type with_sizes(Type type, Indices sizes);
    void resolve_declaration(Index index, Storage storage);
    Type define_structure(Declaration& declaration);
    void expose_members(Index block);
    Index declare_variable(Index declaration, const syntax::Declarator& declarator);
    Index redeclared_by(const Variable& variable);
    void initialise(Variable& variable);
    void declare_function(Declaration& declaration);

    // resolve_expressions.cpp
    /// Resolves each expression up to this one that is still waiting, and returns it.
    Expression& resolve_expression(Index index);
    void resolve_node(Expression& node);
    void resolve_name(Expression& name);
    void resolve_access(Expression& access);
    void resolve_operator(Expression& whole);
    void resolve_constructor(Expression& call, Type type);
    /// The one place where a conversion is decided.
    void expect(Index value, const Type& type, ValueContext context);
    void expect_list(Expression& list, const Type& type);
    void mark_written(Index target, bool also_reads);
    void mark_perhaps_written(Index use);
    Expression& operand(const Expression& whole, std::size_t i) {
        return shader_.expressions[whole.operands[i]];
    }

    // resolve_calls.cpp
    void resolve_call(Expression& call);
    void pass_arguments(const Expression& call, const Signature& signature, bool is_certain);

    Shader& shader_;
    const syntax::Tree& tree_;
    bool gstap_;
    Diagnostics& diagnostics_;
    Index function_ = none;
    Index next_skipped_ = 0;
    std::vector<std::string_view> visible_; ///< The names in scope, with the innermost last.
    std::unordered_map<std::string_view, std::vector<Symbol>> symbols_;
    std::unordered_map<std::string_view, std::vector<Index>> overloads_;
    std::map<std::tuple<BaseType, int, int, int, const TypeDefinition*>, const TypeDefinition*>
        arrays_of_arrays_;
};

/// Sets what main() can reach, and each variable's first read and write there.
void mark_reachable(Shader& shader, std::span<const TokenRange> skipped);

} // namespace glibview::glsl
