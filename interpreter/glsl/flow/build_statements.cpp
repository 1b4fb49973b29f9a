#include "glsl/flow/graph_builder.hpp"

#include <algorithm>

namespace glibview::glsl::flow {

void GraphBuilder::run(Index statement) {
    using enum Statement::Kind;
    if (!is_reachable_ || !spend(1))
        return;
    const Statement& code = shader_.statements[statement];
    const Index outer = std::exchange(statement_, statement);
    ++depth_;
    const auto child = [&](std::size_t i) {
        return [&, i] {
            if (i < code.children.size())
                run(code.children[i]);
            return Leaves();
        };
    };
    switch (code.kind) {
    case block:
        for (const Index inner : code.children)
            run(inner);
        break;
    case declaration: declare(code.declaration); break;
    case expression: evaluate(code.expression); break;
    case if_: branch(evaluate(code.expression)[0], child(0), child(1)); break;
    case for_:
    case while_:
    case do_: run_loop(code); break;
    case switch_: run_switch(code); break;
    case return_:
    case jump: run_jump(code); break;
    case discard:
        add_effect(none);
        is_reachable_ = false;
        break;
    case unparsed: run_unparsed(code); break;
    case empty:
    case label: break;
    }
    --depth_;
    statement_ = outer;
}

void GraphBuilder::declare(Index declaration) {
    for (const Index variable : shader_.declarations[declaration].variables) {
        if (variable == none)
            continue;
        if (const Index initialiser = shader_.variables[variable].initialiser; initialiser != none)
            initialise(variable, Op::write, evaluate(initialiser));
        else
            set_undefined(variable);
    }
}

GraphBuilder::Leaves GraphBuilder::branch(ValueId condition, const std::function<Leaves()>& if_true,
                                          const std::function<Leaves()>& if_false) {
    const ValueId outer_guard = guard_;
    const std::size_t open_before = open_paths_;
    const Slots::Mark start = slots_.mark();
    std::vector<Path> paths;
    for (const auto* side : {&if_true, &if_false}) {
        slots_.roll_back(start);
        is_reachable_ = true;
        guard_ = outer_guard;
        add_condition(condition);
        Leaves result = (*side)();
        end_path(paths, start, std::move(result));
    }
    Leaves result = join(start, paths);
    // If a side has jumped away, the code that follows still depends on the condition.
    if (open_paths_ == open_before)
        guard_ = outer_guard;
    return result;
}

void GraphBuilder::add_condition(ValueId condition) {
    guard_ = add_opaque({guard_, condition}, {BaseType::boolean})[0];
}

void GraphBuilder::end_path(std::vector<Path>& paths, Slots::Mark start, Leaves result) {
    if (!std::exchange(is_reachable_, false) || !spend(slots_.mark() - start))
        return;
    paths.push_back({slots_.changes_since(start), guard_, std::move(result)});
    ++open_paths_;
}

/// Goes on from where `paths` meet, and returns their merged results.
GraphBuilder::Leaves GraphBuilder::join(Slots::Mark start, std::vector<Path>& paths) {
    const std::vector<Path> joined = std::exchange(paths, {});
    slots_.roll_back(start);
    open_paths_ -= joined.size();
    is_reachable_ = !joined.empty();
    std::set<Index> changed;
    Leaves guards;
    for (const Path& path : joined) {
        guards.push_back(path.guard);
        for (const auto& [slot, value] : path.changes)
            changed.insert(slot);
    }
    if (!is_reachable_ || !spend(changed.size() * joined.size()))
        return {};
    guard_ = guards.size() == 1 ? guards[0] : add_opaque(guards, {BaseType::boolean})[0];

    const auto merge = [&](const auto& value_on) {
        std::set<ValueId> values;
        for (const Path& path : joined)
            values.insert(value_on(path));
        values.erase(none); // A variable has no value on a path that doesn't declare it.
        return values.size() > 1 ? add_merge({values.begin(), values.end()}, guard_)
               : values.empty()  ? none
                                 : *values.begin();
    };
    for (const Index slot : changed) {
        slots_.set(slot, merge([&](const Path& path) {
                       const auto found = path.changes.find(slot);
                       return found == path.changes.end() ? slots_[slot] : found->second;
                   }));
    }
    Leaves result(joined[0].result.size());
    for (std::size_t i = 0; i < result.size(); ++i)
        result[i] = merge([&](const Path& path) { return path.result[i]; });
    return result;
}

/// Gives a `merge` to each slot that the loop may write, and returns those slots with their merges.
std::vector<std::pair<Index, ValueId>> GraphBuilder::start_loop_merges(const Statement& loop) {
    std::set<Index> written;
    const auto call_token = std::ranges::lower_bound(call_tokens_, loop.tokens.begin);
    if (call_token != call_tokens_.end() && loop.tokens.contains(*call_token))
        written = shared_written_;
    for (const VariableUse& use : uses_in(loop.tokens)) {
        if (use.writes)
            written.insert(use.variable);
    }
    std::vector<std::pair<Index, ValueId>> merges;
    for (const Index variable : written) {
        for (Index slot = first_slots_[variable];
             slot < slot_variables_.size() && slot_variables_[slot] == variable; ++slot) {
            if (slots_[slot] == none)
                continue;
            merges.emplace_back(slot, add_merge({slots_[slot]}, none));
            slots_.set(slot, merges.back().second);
        }
    }
    return merges;
}

void GraphBuilder::run_loop(const Statement& loop) {
    if (loop.kind == Statement::Kind::for_)
        run(loop.children[0]);
    const ValueId outer_guard = guard_;
    const std::size_t open_before = open_paths_;
    const auto merges = start_loop_merges(loop);
    const Slots::Mark start = slots_.mark();
    targets_.push_back({loop.kind, start});
    const auto test = [&] {
        if (loop.declaration != none)
            declare(loop.declaration);
        const Index declared = loop.declaration == none || loop.assigned.empty() ? none : loop.assigned[0];
        const bool is_endless = loop.expression == none
                                    ? declared == none
                                    : shader_.expressions[loop.expression].value.value_or(0) != 0;
        if (is_endless || !is_reachable_)
            return;
        add_condition(declared == none ? evaluate(loop.expression)[0] : load(declared)[0]);
        end_path(targets_.back().exits, start);
        is_reachable_ = true;
    };

    if (loop.kind != Statement::Kind::do_)
        test();
    run(loop.children.back());
    end_path(targets_.back().continues, start);
    join(start, targets_.back().continues);
    if (loop.step != none && is_reachable_)
        evaluate(loop.step);
    if (loop.kind == Statement::Kind::do_)
        test();
    for (const auto& [slot, merge] : std::span(merges).first(is_reachable_ ? merges.size() : 0)) {
        flow_.values[merge].operands.push_back(slots_[slot]);
        flow_.values[merge].control = guard_;
    }
    join(start, targets_.back().exits);
    targets_.pop_back();
    if (open_paths_ == open_before)
        guard_ = outer_guard;
}

void GraphBuilder::run_switch(const Statement& choice) {
    const ValueId outer_guard = guard_;
    const std::size_t open_before = open_paths_;
    add_condition(evaluate(choice.expression)[0]);
    const Path entry{.guard = guard_};
    const Slots::Mark start = slots_.mark();
    targets_.push_back({choice.kind, start});
    const auto enter = [&](std::vector<Path>& paths) {
        paths.push_back(entry);
        ++open_paths_;
    };
    bool has_default = false;
    is_reachable_ = false;
    for (const Index child : shader_.statements[choice.children[0]].children) {
        if (const Statement& label = shader_.statements[child]; label.kind == Statement::Kind::label) {
            has_default = has_default || label.expression == none;
            std::vector<Path> paths;
            end_path(paths, start);
            enter(paths);
            join(start, paths);
        }
        run(child);
    }
    end_path(targets_.back().exits, start);
    if (!has_default)
        enter(targets_.back().exits);
    join(start, targets_.back().exits);
    targets_.pop_back();
    if (open_paths_ == open_before)
        guard_ = outer_guard;
}

void GraphBuilder::run_jump(const Statement& statement) {
    const tok::Kind keyword = shader_.kind(statement.tokens.begin);
    Leaves result = statement.expression == none ? Leaves() : evaluate(statement.expression);
    const auto target = std::find_if(targets_.rbegin(), targets_.rend(), [&](const JumpTarget& open) {
        return open.kind == Statement::Kind::block || keyword == tok::kw_break ||
               (keyword == tok::kw_continue && open.kind != Statement::Kind::switch_);
    });
    if (target->kind == Statement::Kind::block)
        end_path(target->exits, target->start,
                 fit(std::move(result), shader_.functions[statement.function].signature.result));
    else
        end_path(keyword == tok::kw_break ? target->exits : target->continues, target->start);
}

/// Code that only the driver understands may do anything with the variables that it mentions.
void GraphBuilder::run_unparsed(const Statement& statement) {
    Leaves operands;
    for (const VariableUse& use : uses_in(statement.tokens))
        std::ranges::copy(load(use.variable), std::back_inserter(operands));
    const ValueId result = summarise(std::move(operands), true);
    for (const VariableUse& use : uses_in(statement.tokens)) {
        if (use.writes)
            set(use.variable, add_opaque({result}, shader_.variables[use.variable].type));
    }
}

} // namespace glibview::glsl::flow
