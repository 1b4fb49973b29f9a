#include "glsl/flow/passes.hpp"

#include <algorithm>
#include <set>

namespace glibview::glsl::flow {
namespace {

using Demand = std::pair<ValueId, ComponentMask>;

/// Marks the components in `pending` as needed, and then all that they are made from.
void spread_demand(DataFlow& flow, std::vector<Demand> pending, ComponentMask Value::*needed) {
    constexpr ComponentMask whole = 15;
    while (!pending.empty()) {
        const auto [id, wanted] = pending.back();
        pending.pop_back();
        Value& value = flow.values[id];
        const ComponentMask added = wanted & value.all_components() & ~(value.*needed);
        if (added == 0)
            continue;
        value.*needed |= added;
        if (value.control != none)
            pending.emplace_back(value.control, whole);
        if (!value.is_copy()) {
            const bool keeps_components = value.op == Op::merge || value.op == Op::varying;
            for (const ValueId operand : value.operands)
                pending.emplace_back(
                    operand, keeps_components && flow[operand].width() == value.width() ? added : whole);
            continue;
        }
        for (int i = 0; i < value.width(); ++i) {
            if ((added >> i & 1U) != 0)
                pending.emplace_back(value.operands[value.selectors[i].operand],
                                     1U << value.selectors[i].component);
        }
    }
}

} // namespace

void find_liveness(DataFlow& flow) {
    std::vector<Demand> demands;
    for (const ValueId effect : flow.effects)
        demands.emplace_back(effect, flow[effect].all_components());
    spread_demand(flow, demands, &Value::live_components);
    for (ValueId id = 0; id < flow.values.size(); ++id) {
        if (flow[id].op == Op::read)
            demands.emplace_back(id, flow[id].accessed);
    }
    spread_demand(flow, std::move(demands), &Value::read_components);
}

std::vector<ValueId> inputs_of(const DataFlow& flow, std::span<const ValueId> values) {
    std::vector<bool> is_seen(flow.values.size());
    std::vector<ValueId> inputs;
    for (std::vector<ValueId> pending(values.begin(), values.end()); !pending.empty();) {
        const ValueId id = pending.back();
        pending.pop_back();
        if (id == none || is_seen[id])
            continue;
        is_seen[id] = true;
        if (flow[id].op == Op::input)
            inputs.push_back(id);
        pending.insert(pending.end(), flow[id].operands.begin(), flow[id].operands.end());
        pending.push_back(flow[id].control);
    }
    std::ranges::sort(inputs);
    return inputs;
}

std::vector<ValueId> unread_writes(const DataFlow& flow) {
    const auto place_of = [](const Value& write) {
        return std::tuple(write.stage, write.expression, write.variable);
    };
    std::set<std::tuple<scene::Stage, Index, Index>> settled;
    for (const Value& value : flow.values) {
        if (value.op == Op::write && (value.read_components & value.accessed) != 0)
            settled.insert(place_of(value));
    }
    std::vector<ValueId> unread;
    for (ValueId id = 0; id < flow.values.size(); ++id) {
        if (flow[id].op == Op::write && settled.insert(place_of(flow[id])).second)
            unread.push_back(id);
    }
    return unread;
}

} // namespace glibview::glsl::flow
