#include "glsl/lint/slips/lost_results.hpp"

#include <fmt/ranges.h>

#include <bitset>

namespace glibview::glsl::slips {
namespace {

/// ", so the control 'uKs' does nothing". It is empty if there are no controls.
std::string consequence(std::span<const scene::Parameter* const> controls,
                        std::vector<RelatedPlace>& related) {
    std::vector<std::string> names;
    for (const scene::Parameter* control : controls) {
        names.push_back(fmt::format("'{}'", control->name));
        related.push_back({control->where, fmt::format("'{}' is set here", control->name)});
    }
    if (names.size() < 2)
        return names.empty() ? "" : fmt::format(", so changing {} does nothing", names[0]);
    return fmt::format(", so changing {} or {} does nothing",
                       fmt::join(std::span(names).first(names.size() - 1), ", "), names.back());
}

} // namespace

LostControls::LostControls(SlipContext& context) : context_(context) {
    const flow::DataFlow& graph = context.graph;
    std::set<std::string_view> live;
    for (const Value& value : graph.values) {
        if (value.op == Op::input && value.live_components != 0)
            live.insert(value.name);
    }
    constexpr std::size_t most_controls = 64;
    std::vector<const scene::Parameter*> controls;
    std::vector<std::bitset<most_controls>> carried(graph.values.size());
    std::array<ValueId, most_controls> last{};
    for (ValueId id = 0; id < graph.values.size(); ++id) {
        const Value& value = graph[id];
        if (value.live_components != 0)
            continue;
        if (const scene::Parameter* control = context.parameter_of(id);
            control && context.given.own_controls.contains(value.name) && !live.contains(value.name) &&
            controls.size() < most_controls) {
            if (std::ranges::count(controls, control) == 0)
                controls.push_back(control);
            carried[id].set(std::ranges::find(controls, control) - controls.begin());
        }
        for (const ValueId operand : value.operands)
            carried[id] |= carried[operand];
        if (value.control != none)
            carried[id] |= carried[value.control];
        for (std::size_t i = 0; i < controls.size() && value.statement != none; ++i) {
            if (carried[id][i] &&
                (value.op == Op::write || (value.op == Op::read && graph[last[i]].op != Op::write)))
                last[i] = id;
        }
    }
    // A control that nothing reads at all has had its warning when the scene was loaded.
    for (std::size_t i = 0; i < controls.size(); ++i) {
        if (last[i] != 0)
            losses_.try_emplace(place_of(last[i]), Loss{last[i]})
                .first->second.controls.push_back(controls[i]);
    }
}

bool LostControls::has_any(ValueId value) const {
    return losses_.contains(place_of(value));
}

void LostControls::propose(std::span<const ValueId> lost, const Code& code, std::string problem,
                           const Advice& advice, std::vector<RelatedPlace> related, const Location& place) {
    if (advice.edits.empty())
        return;
    std::vector<const scene::Parameter*> controls;
    for (const ValueId value : lost) {
        if (const auto loss = losses_.extract(place_of(value)))
            std::ranges::copy(loss.mapped().controls, std::back_inserter(controls));
    }
    problem += consequence(controls, related);
    context_.propose(code, problem, advice, std::move(related), place).is_proved = !controls.empty();
}

void LostControls::propose_rest() {
    for (const auto& [place, loss] : losses_) {
        const Variable& variable = variable_of(context_, loss.last);
        const std::string problem =
            context_.graph[loss.last].op != Op::write
                ? fmt::format("what is computed from '{}' here never reaches the picture", variable.name)
            : variable.storage == Storage::output && place.first != scene::Stage::fragment
                ? fmt::format("no later shader uses this value of '{}'", variable.name)
                : fmt::format("this value of '{}' never reaches the picture", variable.name);
        Diagnostic diagnostic{problem, context_.where(loss.last), "unused-result"_code, Severity::warning};
        diagnostic.message += consequence(loss.controls, diagnostic.related);
        context_.slips.push_back({std::move(diagnostic), {.is_proved = true}});
    }
}

} // namespace glibview::glsl::slips
