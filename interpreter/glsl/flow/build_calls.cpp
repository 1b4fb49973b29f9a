#include "glsl/flow/graph_builder.hpp"

#include <algorithm>

namespace glibview::glsl::flow {

GraphBuilder::Leaves GraphBuilder::call(Index expression) {
    const Expression& code = shader_.expressions[expression];
    const auto use_of = [&](Index argument) {
        const Index use = shader_.expressions[argument].use;
        return use == none ? VariableUse() : shader_.uses[use];
    };
    std::vector<Leaves> arguments;
    Leaves operands;
    bool is_typed = true;
    bool changes_memory = false;
    for (const Index argument : code.operands) {
        // Passing a variable to be written is no read. What the function does with its parameter may be.
        const VariableUse use = use_of(argument);
        arguments.push_back(use.writes && code.function != none ? access(argument, false)
                            : use.reads                         ? evaluate(argument)
                                                                : Leaves());
        std::ranges::copy(arguments.back(), std::back_inserter(operands));
        const Type& type = shader_.expressions[argument].type;
        is_typed = is_typed && type.base != BaseType::unknown;
        changes_memory = changes_memory || (type.base == BaseType::opaque && !sampler_of(type));
    }

    Leaves result;
    if (code.built_in) {
        result = {add({Op::call, code.type, std::move(operands), expression})};
        if (changes_memory)
            add_effect(result[0]);
        if (code.calls("EmitVertex") || code.calls("EmitStreamVertex"))
            emit_outputs();
        else if (code.type.base == BaseType::void_)
            add_effect(none);
        arguments.assign(arguments.size(), result);
    } else if (const Function* callee = code.function == none ? nullptr : &shader_.functions[code.function];
               callee && callee->body != none && callee->parameters.size() == arguments.size() &&
               (is_typed || !callee->is_overloaded) && !expansions_[code.function].is_open &&
               depth_ < deepest / 2 &&
               (steps_ < steps_in_full || expansions_[code.function].count < fewest_expansions)) {
        result = expand(code.function, arguments);
    } else {
        // An earlier expansion stands in for this one, so that the function's own values are seen to be used.
        const Expansions earlier = callee ? expansions_[code.function] : Expansions();
        std::ranges::copy(earlier.last_results, std::back_inserter(operands));
        const ValueId summary = summarise(std::move(operands), earlier.has_effects);
        result = add_opaque({summary}, code.type, expression);
        arguments.assign(arguments.size(), {summary});
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (use_of(code.operands[i]).writes)
            store(code.operands[i], std::move(arguments[i]));
    }
    return result;
}

/// Runs a function's body in place of a call. Afterwards `arguments` are the parameters' last values.
GraphBuilder::Leaves GraphBuilder::expand(Index function, std::vector<Leaves>& arguments) {
    const Function& callee = shader_.functions[function];
    Expansions& expansions = expansions_[function];
    const ValueId outer_guard = guard_;
    const std::size_t effects_before = effect_count_;
    const Slots::Mark start = slots_.mark();
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (shader_.variables[callee.parameters[i]].direction == ParameterDirection::out)
            set_undefined(callee.parameters[i]);
        else
            initialise(callee.parameters[i], Op::parameter, arguments[i]);
    }

    ++expansions.count;
    expansions.is_open = true;
    targets_.push_back({.start = start});
    run(callee.body);
    Leaves result;
    for (const Leaf& leaf : layouts_.of(callee.signature.result).leaves)
        result.push_back(add({Op::undefined, leaf.type}));
    end_path(targets_.back().exits, start, result);
    if (Leaves returned = join(start, targets_.back().exits); !returned.empty())
        result = std::move(returned);
    targets_.pop_back();
    expansions.is_open = false;
    guard_ = outer_guard;

    expansions.has_effects = effect_count_ > effects_before;
    expansions.last_results = result;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        arguments[i] = load(callee.parameters[i]);
        if (shader_.variables[callee.parameters[i]].direction != ParameterDirection::in)
            std::ranges::copy(arguments[i], std::back_inserter(expansions.last_results));
    }
    // The function's own variables are forgotten, so that the caller's branches needn't merge them.
    const Slots::Changes changes = slots_.changes_since(start);
    slots_.roll_back(start);
    for (const auto& [slot, value] : changes) {
        if (shader_.variables[slot_variables_[slot]].storage >= Storage::global) {
            slots_.set(slot, value);
            expansions.last_results.push_back(value);
        }
    }
    return result;
}

/// Stands for code that is not followed. It may read or write any global that some function does.
ValueId GraphBuilder::summarise(Leaves operands, bool has_effects) {
    for (const Index variable : shared_variables_)
        std::ranges::copy(load(variable), std::back_inserter(operands));
    const ValueId summary = add_opaque(std::move(operands), {})[0];
    if (has_effects)
        add_effect(summary);
    for (const Index variable : shared_written_)
        set(variable, add_opaque({summary}, shader_.variables[variable].type));
    return summary;
}

} // namespace glibview::glsl::flow
