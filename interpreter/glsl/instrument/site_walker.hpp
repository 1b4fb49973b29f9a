#pragma once

#include "glsl/instrument/sinks.hpp"
#include "glsl/instrument/value_parts.hpp"
#include "glsl/semantics/loop_bounds.hpp"

namespace glibview::glsl {

struct WalkOptions {
    int input_vertices = 0; ///< The size of a tessellation or geometry stage's input arrays.
    Indices operands;       ///< The expressions that get an `operand` site, in increasing order.
};

/// Walks a shader, lists its sites, and puts a tap at each site that the sink records. No expression of the
/// user's is evaluated twice. The list does not depend on the sink. So a first walk with an empty sink gives
/// the table from which a real sink is made.
class SiteWalker {
public:
    SiteWalker(const Shader& shader, const WalkOptions& options, const Sink& sink, TokenEdits& edits);

    SiteTable run() &&;

private:
    // walk_statements.cpp
    void describe_declarations();
    void visit_function(const Function& function);
    void visit(Index index);
    void visit_block(const Statement& block);
    void visit_body(Index body, const std::string& opening = {});
    void visit_branch(const Statement& branch);
    void visit_loop(const Statement& loop);
    void visit_do_loop(const Statement& loop);
    void visit_clause(Index clause);
    void end_loop_on_request(Index index);
    void visit_switch(const Statement& statement);
    void visit_return(const Statement& statement);
    void visit_discard(Index index);
    void tap_condition(const Statement& statement, Index keyword);
    TokenRange heading(const Statement& statement, Index body) const;
    std::vector<Index> expressions_of(const Statement& statement) const;

    /// Adds a site at a token, in the present function, statement and loop.
    Index add(Site site, Index token);
    /// Adds a mark that starts a statement, and makes that the present statement.
    Index start_statement(SiteKind kind, TokenRange tokens);
    void cover(TokenRange tokens, Index site, bool is_enclosing_block = false);
    /// Says that `mark` is implied, if `follower` exists and is the next site in the table.
    void imply(Index mark, Index follower);
    Index next_site() const { return size_of(table_.sites); }

    // walk_values.cpp. The functions that return text return the statements that tap the new sites.
    void tap_globals();
    void visit_simple(const Statement& statement);
    void visit_calls(Index index, bool is_conditional = false);
    void tap_through(Site site, Index token, const Expression& value, int step = 0);
    std::string tap_parts(const ValuePart& whole, const Site& like, Index token, char separator = ';');
    std::string tap_variable(Index index, Index token, const Dependencies& dependencies = {},
                             char separator = ';');
    std::string tap_assigned(const Statement& statement, Indices variables, char separator = ';');
    std::string tap_elements(const Expression& expression, std::vector<Index>& wholes);
    std::string tap_emitted(const Statement& emit);
    Dependencies dependencies_of(Indices expressions) const;
    void add_dependencies(Index index, Dependencies& found) const;

    // walk_operands.cpp
    void tap_operands(const Statement& statement);
    void tap_operand(Index index);

    const Shader& shader_;
    const WalkOptions& options_;
    const Sink& sink_;
    TokenEdits& edits_;
    TapWriter taps_;
    SiteTable table_;
    std::map<Index, Index> call_sites_; ///< The key is the call's expression.
    Index function_ = none;
    Index statement_ = none;
    Index loop_ = none;
    std::optional<LoopBounds> loop_bounds_; ///< Made when first needed.
};

} // namespace glibview::glsl
