#include "glsl/flow/graph_builder.hpp"
#include "glsl/semantics/legacy_varyings.hpp"
#include "glsl/semantics/linkage.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl::flow {
namespace {

bool is_global(const Variable& variable) {
    return variable.storage >= Storage::global && variable.storage != Storage::member;
}

} // namespace

bool GraphBuilder::build() {
    for (const Output& output : flow_.outputs) {
        if (shader_.producer && output.stage == shader_.producer->stage)
            received_.emplace(output.name, output.value);
    }
    for (Index i = 0; i < shader_.variables.size(); ++i) {
        const Index count = size_of(layouts_.of(shader_.variables[i].type).leaves);
        if (!spend(count))
            return false;
        first_slots_.push_back(slots_.add(count));
        slot_variables_.insert(slot_variables_.end(), count, i);
    }
    expansions_.resize(shader_.functions.size());
    find_shared_variables();
    for (Index i = 0; i < shader_.variables.size() && !has_given_up_; ++i) {
        const Variable& variable = shader_.variables[i];
        if (is_global(variable) && (variable.is_read() || variable.is_written()))
            start_global(i);
    }

    std::vector<Leaves> no_arguments(shader_.functions[shader_.main].parameters.size());
    expand(shader_.main, no_arguments);
    if (shader_.stage != scene::Stage::geometry && is_reachable_)
        emit_outputs();
    finish_outputs();
    return !has_given_up_;
}

void GraphBuilder::find_shared_variables() {
    for (const VariableUse& use : shader_.uses) {
        const Variable& variable = shader_.variables[use.variable];
        if (!use.is_reachable || !is_global(variable))
            continue;
        // EmitVertex() reads every output, and leaves it undefined.
        const bool is_emitted =
            shader_.stage == scene::Stage::geometry && variable.storage == Storage::output;
        if (use.function != shader_.main || is_emitted)
            shared_variables_.insert(use.variable);
        if ((use.function != shader_.main && use.writes) || is_emitted)
            shared_written_.insert(use.variable);
    }
    for (const Expression& call : shader_.expressions) {
        if (call.kind == Expression::Kind::call &&
            (!call.built_in || call.built_in->name.starts_with("Emit")))
            call_tokens_.push_back(call.token);
    }
    std::ranges::sort(call_tokens_);
}

void GraphBuilder::start_global(Index variable) {
    const Variable& global = shader_.variables[variable];
    const bool is_own = global.storage == Storage::global && !global.built_in &&
                        !shader_.has_qualifier(global, tok::kw_shared);
    if (global.storage == Storage::output)
        output_variables_.push_back(variable);
    if (is_own && global.initialiser != none)
        return initialise(variable, Op::write, evaluate(global.initialiser));
    if (is_own || global.storage == Storage::output)
        return set_undefined(variable);
    Leaves values;
    for (const Leaf& leaf : layouts_.of(global.type).leaves)
        values.push_back(add_input(variable, leaf));
    set(variable, values);
}

ValueId GraphBuilder::add_input(Index variable, const Leaf& leaf) {
    const Variable& input = shader_.variables[variable];
    Value value{.op = Op::input, .type = leaf.type, .variable = variable};
    value.name = std::string(input.name) + leaf.path;
    if (input.storage != Storage::input || !shader_.producer)
        return add(std::move(value));
    auto [first, last] = received_.equal_range(interface_name(input, leaf));
    if (first != last)
        value.op = Op::varying;
    else if (!input.built_in && !input.is_unwritten_input) // A block may be matched by its location alone.
        std::tie(first, last) = std::pair(received_.begin(), received_.end());
    for (; first != last; ++first)
        value.operands.push_back(first->second);
    return add(std::move(value));
}

/// The name is the same on both sides of the link between two stages.
std::string GraphBuilder::interface_name(const Variable& variable, const Leaf& leaf) const {
    std::string_view path = leaf.path;
    if (type_at_vertex(shader_, variable) != variable.type)
        path.remove_prefix(path.find(']') + 1);
    if (variable.built_in && innermost(variable.type).name() == "gl_PerVertex")
        return std::string(path.substr(path.find('.') + 1));
    if (variable.built_in)
        return output_feeding(*variable.built_in).append(path);
    if (variable.block == none) {
        const bool is_linked_input = variable.storage == Storage::input && variable.linked_variable;
        return std::string(is_linked_input ? variable.linked_variable->name : variable.name).append(path);
    }
    const Declaration& block = shader_.declarations[variable.block];
    return block.declarators.empty() ? fmt::format("{}.{}{}", block.type.name(), variable.name, path)
                                     : fmt::format("{}{}", block.type.name(), path);
}

void GraphBuilder::emit_outputs() {
    add_effect(none);
    for (const Index variable : output_variables_) {
        Index slot = first_slots_[variable];
        for (const ValueId value : load(variable))
            emitted_[slot++].push_back(value);
        set_undefined(variable);
    }
}

void GraphBuilder::finish_outputs() {
    for (auto& [slot, values] : emitted_) {
        const Index index = slot_variables_[slot];
        const Variable& variable = shader_.variables[index];
        const Leaf& leaf = layouts_.of(variable.type).leaves[slot - first_slots_[index]];
        const Output output{shader_.stage, index, interface_name(variable, leaf),
                            add_merge(std::move(values), none)};
        // OpenGL itself may use a built-in output. It uses a position only after the last stage that has one.
        const bool is_passed_on =
            shader_.consumer &&
            (!variable.built_in || (output.name == "gl_Position" && !shader_.feeds_fragments()));
        if (!is_passed_on)
            add_effect(output.value);
        flow_.outputs.push_back(output);
    }
}

} // namespace glibview::glsl::flow
