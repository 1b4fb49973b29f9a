#include "glsl/flow/graph_builder.hpp"

#include <algorithm>

namespace glibview::glsl::flow {
namespace {

bool is_part(const Expression& expression) {
    return expression.kind == Expression::Kind::member || expression.kind == Expression::Kind::index;
}

ComponentMask mask_of(std::span<const int> components) {
    ComponentMask mask = 0;
    for (const int component : components)
        mask |= 1U << component;
    return mask;
}

} // namespace

/// True for a member of a structure, or an element of an array, that has leaves of its own.
bool GraphBuilder::selects_leaves(const Expression& part) {
    if (!is_part(part))
        return false;
    const Type& whole = shader_.operand(part, 0).type;
    if (!layouts_.of(whole).is_split)
        return false;
    return part.kind == Expression::Kind::index
               ? whole.array_size != 0
               : whole.array_size == 0 && whole.definition->find(shader_.text(part.token)) != nullptr;
}

/// The components of a vector that a swizzle or a constant index names. Empty for any other expression.
std::vector<int> GraphBuilder::selected_components(const Expression& part) const {
    if (!is_part(part) || !is_numeric(part.type) || is_matrix(shader_.operand(part, 0).type) ||
        !is_numeric(shader_.operand(part, 0).type))
        return {};
    std::vector<int> components;
    if (part.kind == Expression::Kind::index)
        components.push_back(shader_.operand(part, 1).value.value_or(-1));
    for (const char letter : part.kind == Expression::Kind::member ? shader_.text(part.token) : "")
        components.push_back(static_cast<int>(std::string_view("xyzwrgbastpq").find(letter) % 4));
    const auto exists = [&](int component) {
        return component >= 0 && component < shader_.operand(part, 0).type.rows;
    };
    return std::ranges::all_of(components, exists) ? components : std::vector<int>();
}

/// The value of a variable, or of a part of any value. Unless `is_read`, the access leaves no `read` behind.
GraphBuilder::Leaves GraphBuilder::access(Index expression, bool is_read) {
    const Expression& code = shader_.expressions[expression];
    if (code.kind == Expression::Kind::group)
        return access(code.operands[0], is_read);
    if ((code.kind != Expression::Kind::name && !is_part(code)) || !spend(0))
        return evaluate(expression);
    if (code.kind == Expression::Kind::name && code.use == none)
        return add_opaque({}, code.type);

    const bool is_whole_leaves = code.kind == Expression::Kind::name || selects_leaves(code);
    ++depth_;
    Leaves values = code.kind == Expression::Kind::name
                        ? load(shader_.variable_of(code))
                        : access(code.operands[0], is_read && !is_whole_leaves);
    --depth_;
    if (!is_whole_leaves) {
        const std::vector<int> components = selected_components(code);
        if (code.kind == Expression::Kind::index && components.empty())
            return operate(expression, tok::left_bracket, {values[0], evaluate(code.operands[1])[0]});
        if (components.empty())
            return add_opaque(std::move(values), code.type, expression);
        if (Value& whole = flow_.values[values[0]]; whole.op == Op::read)
            whole.accessed = mask_of(components);
        Value swizzle{Op::shuffle, code.type, std::move(values), expression};
        for (std::size_t i = 0; i < components.size(); ++i)
            swizzle.selectors[i].component = static_cast<std::uint8_t>(components[i]);
        return {add(std::move(swizzle))};
    }
    if (is_part(code))
        values = select_leaves(code, values);
    values = fit(std::move(values), code.type);
    for (std::size_t i = 0; i < values.size() && is_read && code.use != none; ++i)
        values[i] = add_copy(Op::read, layouts_.of(code.type).leaves[i].type, values[i], expression,
                             shader_.variable_of(code));
    return values;
}

GraphBuilder::Leaves GraphBuilder::select_leaves(const Expression& part, const Leaves& whole) {
    const Type& type = shader_.operand(part, 0).type;
    const Index count = size_of(layouts_.of(part.type).leaves);
    const auto from = [&](Index first) {
        return Leaves(whole.begin() + first, whole.begin() + first + count);
    };
    if (part.kind == Expression::Kind::member)
        return from(layouts_.offset_of(*type.definition, *type.definition->find(shader_.text(part.token))));
    const Index elements = layouts_.of(type).elements;
    if (const auto index = shader_.operand(part, 1).value)
        return from(std::min(static_cast<Index>(*index), elements - 1) * count);
    const ValueId index = evaluate(part.operands[1])[0];
    Leaves values;
    for (Index leaf = 0; leaf < count; ++leaf) {
        Leaves choices;
        for (Index element = 0; element < elements; ++element)
            choices.push_back(whole[element * count + leaf]);
        values.push_back(add_merge(std::move(choices), index));
    }
    return values;
}

void GraphBuilder::store(Index target, Leaves values, bool builds_on_target) {
    const Expression* code = &shader_.ungrouped(target);
    if (code->use == none || !spend(0))
        return;
    values = fit(std::move(values), code->type);
    const auto index_of = [&](const Expression* part) {
        return static_cast<Index>(part - shader_.expressions.data());
    };
    // Writing some components makes a new value of the whole leaf.
    ComponentMask written = 0;
    for (; is_part(*code) && !selects_leaves(*code) && spend(0);
         code = &shader_.ungrouped(code->operands[0])) {
        const Type& type = shader_.operand(*code, 0).type;
        const Leaves earlier = access(code->operands[0], false);
        const std::vector<int> components = selected_components(*code);
        written = mask_of(components);
        if (components.empty()) {
            std::ranges::copy(earlier, std::back_inserter(values));
            std::ranges::copy(evaluate_all(code->operands.subspan(1)), std::back_inserter(values));
            values = add_opaque(std::move(values), type);
            continue;
        }
        Value whole{Op::insert, type, {values[0], earlier[0]}, index_of(code)};
        whole.selectors = {{{1, 0}, {1, 1}, {1, 2}, {1, 3}}};
        for (int i = 0; i < std::ssize(components); ++i)
            whole.selectors[components[i]] = {
                0, static_cast<std::uint8_t>(std::min(i, flow_[values[0]].width() - 1))};
        values = {add(std::move(whole))};
    }

    const Variable& variable = shader_.variables[shader_.variable_of(*code)];
    const Leaves earlier = builds_on_target ? access(index_of(code), false) : Leaves();
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = add_copy(Op::write, layouts_.of(code->type).leaves[i].type, values[i], target,
                             shader_.variable_of(*code));
        Value& write = flow_.values[values[i]];
        write.accessed = written == 0 ? write.accessed : written;
        write.builds_on = builds_on_target ? earlier[i] : none;
        // Other invocations can read these variables.
        if (variable.storage == Storage::buffer || shader_.has_qualifier(variable, tok::kw_shared))
            add_effect(values[i]);
    }
    replace_leaves(index_of(code), values);
}

void GraphBuilder::replace_leaves(Index target, const Leaves& values) {
    const Expression& part = shader_.ungrouped(target);
    if (part.kind == Expression::Kind::name)
        return set(shader_.variable_of(part), fit(values, shader_.variables[shader_.variable_of(part)].type));
    if (!spend(0))
        return;
    const Type& type = shader_.operand(part, 0).type;
    Leaves whole = access(part.operands[0], false);
    const Index elements = layouts_.of(type).elements;
    if (!selects_leaves(part)) {
        std::ranges::copy(values, std::back_inserter(whole));
        whole = add_opaque(std::move(whole), type);
    } else if (part.kind == Expression::Kind::member) {
        std::ranges::copy(values, whole.begin() +
                                      layouts_.offset_of(*type.definition,
                                                         *type.definition->find(shader_.text(part.token))));
    } else if (const auto index = shader_.operand(part, 1).value;
               index && static_cast<int>(elements) == type.array_size) {
        std::ranges::copy(values, whole.begin() +
                                      std::min(static_cast<Index>(*index), elements - 1) * size_of(values));
    } else {
        // Any element may be the one that is written, and any may keep its value.
        const ValueId chooser = evaluate(part.operands[1])[0];
        for (std::size_t i = 0; i < whole.size(); ++i)
            whole[i] = add_merge({whole[i], values[i % values.size()]}, chooser);
    }
    replace_leaves(part.operands[0], whole);
}

GraphBuilder::Leaves GraphBuilder::load(Index variable) {
    // Only a variable whose declaration has been jumped over has no value yet.
    if (slots_[first_slots_[variable]] == none)
        set_undefined(variable);
    Leaves values(layouts_.of(shader_.variables[variable].type).leaves.size());
    for (Index i = 0; i < values.size(); ++i)
        values[i] = slots_[first_slots_[variable] + i];
    return values;
}

void GraphBuilder::set(Index variable, const Leaves& values) {
    for (Index i = 0; i < values.size(); ++i)
        slots_.set(first_slots_[variable] + i, values[i]);
}

void GraphBuilder::set_undefined(Index variable) {
    Leaves values;
    for (const Leaf& leaf : layouts_.of(shader_.variables[variable].type).leaves)
        values.push_back(add({.op = Op::undefined, .type = leaf.type, .variable = variable}));
    set(variable, values);
}

void GraphBuilder::initialise(Index variable, Op op, const Leaves& values) {
    const Type& type = shader_.variables[variable].type;
    Leaves copies = fit(values, type);
    for (std::size_t i = 0; i < copies.size(); ++i)
        copies[i] = add_copy(op, layouts_.of(type).leaves[i].type, copies[i], none, variable);
    set(variable, copies);
}

std::span<const VariableUse> GraphBuilder::uses_in(TokenRange range) const {
    const auto at = [&](Index token) {
        return std::ranges::lower_bound(shader_.uses, token, {}, &VariableUse::token);
    };
    return {at(range.begin), at(range.end)};
}

} // namespace glibview::glsl::flow
