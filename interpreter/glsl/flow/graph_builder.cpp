#include "glsl/flow/graph_builder.hpp"

#include <algorithm>

namespace glibview::glsl::flow {

ValueId GraphBuilder::add(Value value) {
    spend(1 + value.operands.size());
    value.stage = shader_.stage;
    value.statement = statement_;
    flow_.values.push_back(std::move(value));
    return size_of(flow_.values) - 1;
}

ValueId GraphBuilder::add_copy(Op op, const Type& type, ValueId source, Index expression, Index variable) {
    Value copy{op, type, {source}, expression, variable};
    for (int i = 0; i < copy.width(); ++i)
        copy.selectors[i].component = static_cast<std::uint8_t>(std::min(i, flow_[source].width() - 1));
    copy.accessed = copy.all_components();
    return add(std::move(copy));
}

ValueId GraphBuilder::add_merge(Leaves operands, ValueId control) {
    const Type type = flow_[operands[0]].type;
    return add({.op = Op::merge, .type = type, .operands = std::move(operands), .control = control});
}

GraphBuilder::Leaves GraphBuilder::fit(Leaves values, const Type& type) {
    return values.size() == layouts_.of(type).leaves.size() ? values : add_opaque(std::move(values), type);
}

GraphBuilder::Leaves GraphBuilder::add_opaque(Leaves operands, const Type& type, Index expression) {
    std::erase(operands, none);
    Leaves values;
    for (const Leaf& leaf : layouts_.of(type).leaves) {
        values.push_back(add({Op::opaque, leaf.type, operands, expression}));
        operands = {values.front()};
    }
    return values;
}

void GraphBuilder::add_effect(ValueId value) {
    ++effect_count_;
    for (const ValueId effect : {value, guard_}) {
        if (effect != none)
            flow_.effects.push_back(effect);
    }
}

bool GraphBuilder::spend(std::size_t steps) {
    steps_ += steps;
    has_given_up_ = has_given_up_ || steps_ > most_steps || depth_ > deepest;
    return !has_given_up_;
}

} // namespace glibview::glsl::flow
