#pragma once

#include "glsl/flow/slots.hpp"

#include <functional>
#include <set>

namespace glibview::glsl::flow {

/// Walks one stage in the order that it runs, and adds its values to the graph. Private to flow/.
class GraphBuilder {
public:
    /// The earlier stages must be in `flow` already.
    GraphBuilder(const Shader& shader, DataFlow& flow) : shader_(shader), flow_(flow) {}

    /// Returns false if the shader is too large or too deeply nested.
    bool build();

private:
    /// The work that one stage may take, in values and operands. Beyond it, nothing is concluded.
    static constexpr std::size_t most_steps = 500'000;
    /// A call tree can grow exponentially. So after this much work, only the first few calls of each function
    /// are expanded, which keeps the work linear in the length of the text.
    static constexpr std::size_t steps_in_full = 8000;
    static constexpr int fewest_expansions = 3;
    static constexpr int deepest = 256; ///< How deeply calls, statements and expressions are followed.

    /// The value of an expression: one node for each leaf of its type.
    using Leaves = std::vector<ValueId>;

    /// One way of reaching a place where paths meet.
    struct Path {
        Slots::Changes changes;
        ValueId guard = none;
        Leaves result;
    };

    /// A function, a loop or a switch that is under way, with the paths that have jumped out of it.
    struct JumpTarget {
        Statement::Kind kind = Statement::Kind::block; ///< A function has the kind of its body.
        Slots::Mark start = 0;
        std::vector<Path> exits;
        std::vector<Path> continues;
    };

    struct Expansions {
        int count = 0;
        bool is_open = false;
        bool has_effects = true;
        Leaves last_results; ///< All that the latest expansion returned or left in variables.
    };

    // build_stage.cpp: a stage's variables, inputs and outputs.
    void find_shared_variables();
    void start_global(Index variable);
    ValueId add_input(Index variable, const Leaf& leaf);
    void emit_outputs();
    void finish_outputs();
    std::string interface_name(const Variable& variable, const Leaf& leaf) const;

    // build_statements.cpp: control flow.
    void run(Index statement);
    void declare(Index declaration);
    void run_loop(const Statement& loop);
    std::vector<std::pair<Index, ValueId>> start_loop_merges(const Statement& loop);
    void run_switch(const Statement& choice);
    void run_jump(const Statement& statement);
    void run_unparsed(const Statement& statement);
    Leaves branch(ValueId condition, const std::function<Leaves()>& if_true,
                  const std::function<Leaves()>& if_false);
    void end_path(std::vector<Path>& paths, Slots::Mark start, Leaves result = {});
    Leaves join(Slots::Mark start, std::vector<Path>& paths);
    void add_condition(ValueId condition);

    // build_calls.cpp
    Leaves call(Index expression);
    Leaves expand(Index function, std::vector<Leaves>& arguments);
    ValueId summarise(Leaves operands, bool has_effects);

    // build_expressions.cpp
    Leaves evaluate(Index expression);
    Leaves evaluate_operator(Index expression);
    Leaves construct(Index expression);
    Leaves operate(Index expression, tok::Kind symbol, Leaves operands);
    Leaves evaluate_all(Indices expressions);

    // build_accesses.cpp: variables, and their members, elements and components.
    Leaves access(Index expression, bool is_read);
    Leaves select_leaves(const Expression& part, const Leaves& whole);
    void store(Index target, Leaves values, bool builds_on_target = false);
    void replace_leaves(Index target, const Leaves& values);
    bool selects_leaves(const Expression& part);
    std::vector<int> selected_components(const Expression& part) const;
    Leaves load(Index variable);
    void set(Index variable, const Leaves& values);
    void set_undefined(Index variable);
    void initialise(Index variable, Op op, const Leaves& values);
    std::span<const VariableUse> uses_in(TokenRange range) const;

    // graph_builder.cpp: nodes.
    ValueId add(Value value);
    ValueId add_copy(Op op, const Type& type, ValueId source, Index expression, Index variable);
    ValueId add_merge(Leaves operands, ValueId control);
    /// Returns `values` if they have the leaves of `type`, and otherwise opaque values that depend on them.
    Leaves fit(Leaves values, const Type& type);
    Leaves add_opaque(Leaves operands, const Type& type, Index expression = none);
    void add_effect(ValueId value);
    /// Counts work against the limit. Returns false once the analysis has given up.
    bool spend(std::size_t steps);

    const Shader& shader_;
    DataFlow& flow_;
    Layouts layouts_;
    Slots slots_;
    std::vector<Index> first_slots_;    ///< For each variable.
    std::vector<Index> slot_variables_; ///< For each slot.
    /// The globals that functions other than main() mention, and those that they may write.
    std::set<Index> shared_variables_, shared_written_;
    std::vector<Index> call_tokens_; ///< The calls that may write globals, in order.
    std::vector<Index> output_variables_;
    std::map<Index, Leaves> emitted_; ///< The values that each output slot has had when a vertex was emitted.
    std::multimap<std::string, ValueId> received_; ///< The outputs of the stage before.
    std::vector<Expansions> expansions_;           ///< For each function.
    std::vector<JumpTarget> targets_;

    Index statement_ = none;
    ValueId guard_ = none; ///< Depends on every condition that decides whether the current code runs.
    bool is_reachable_ = true;
    std::size_t open_paths_ = 0; ///< The paths that have ended, and have not yet been joined to others.
    std::size_t effect_count_ = 0;
    std::size_t steps_ = 0;
    int depth_ = 0;
    bool has_given_up_ = false;
};

} // namespace glibview::glsl::flow
