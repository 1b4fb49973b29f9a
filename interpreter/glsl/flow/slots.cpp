#include "glsl/flow/slots.hpp"

#include <fmt/format.h>

namespace glibview::glsl::flow {

const Layout& Layouts::of(const Type& type, int depth) {
    constexpr int most_elements = 8;
    constexpr int deepest = 16;
    constexpr std::size_t most_leaves = 64;
    const std::tuple key(type.base, type.rows, type.columns, type.array_size, type.definition);
    if (const auto found = known_.find(key); found != known_.end())
        return found->second;

    Layout layout;
    const auto add = [&](const Type& part, const std::string& prefix) {
        for (const Leaf& leaf : of(part, depth + 1).leaves) {
            if (layout.leaves.size() <= most_leaves)
                layout.leaves.push_back({leaf.type, prefix + leaf.path});
        }
    };
    if (depth < deepest && type.array_size != 0) {
        const Type element = element_of(type);
        const bool is_short = type.array_size > 0 && type.array_size <= most_elements &&
                              of(element, depth + 1).leaves.size() * type.array_size <= most_leaves;
        layout.elements = is_short ? static_cast<Index>(type.array_size) : 1;
        for (Index i = 0; i < layout.elements; ++i)
            add(element, is_short ? fmt::format("[{}]", i) : "[]");
    } else if (depth < deepest && structure_of(type)) {
        for (const StructMember& member : type.definition->members)
            add(member.type, fmt::format(".{}", member.name));
    }
    layout.is_split = !layout.leaves.empty() && layout.leaves.size() <= most_leaves;
    if (!layout.is_split)
        layout = {{{type, ""}}};
    return known_.emplace(key, std::move(layout)).first->second;
}

Index Layouts::offset_of(const TypeDefinition& structure, const StructMember& member) {
    Index offset = 0;
    for (const StructMember* earlier = structure.members.data(); earlier != &member; ++earlier)
        offset += size_of(of(earlier->type).leaves);
    return offset;
}

Index Slots::add(Index count) {
    values_.resize(values_.size() + count, none);
    return size_of(values_) - count;
}

void Slots::set(Index slot, ValueId value) {
    if (values_[slot] != value)
        journal_.emplace_back(slot, std::exchange(values_[slot], value));
}

Slots::Changes Slots::changes_since(Mark start) const {
    Changes changes;
    for (const auto& [slot, earlier] : std::span(journal_).subspan(start))
        changes.emplace(slot, values_[slot]);
    return changes;
}

void Slots::roll_back(Mark start) {
    for (; journal_.size() > start; journal_.pop_back())
        values_[journal_.back().first] = journal_.back().second;
}

} // namespace glibview::glsl::flow
