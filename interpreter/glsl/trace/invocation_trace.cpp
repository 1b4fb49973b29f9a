#include "glsl/trace/invocation_trace.hpp"

#include <algorithm>
#include <bit>

namespace glibview::glsl {
namespace {

template <class Predicate>
std::optional<TraceEvent> last_event(std::span<const TraceEvent> events, int before, Predicate matches) {
    const auto end = std::ranges::lower_bound(events, before, {}, &TraceEvent::step_index);
    const auto found = std::find_if(std::make_reverse_iterator(end), events.rend(),
                                    [&](const TraceEvent& event) { return matches(event.expression); });
    return found == events.rend() ? std::nullopt : std::optional(*found);
}

bool gives_value_to(const Shader& shader, Index index, Index variable) {
    const Expression& expression = shader.expressions[index];
    const bool assigns =
        expression.kind == Expression::Kind::assignment || expression.kind == Expression::Kind::increment;
    if (shader.variables[variable].initialiser == index ||
        (assigns && shader.variable_of(shader.operand(expression, 0)) == variable))
        return true;
    const Expression* call = expression.parent == none ? nullptr : &shader.expressions[expression.parent];
    if (call == nullptr || call->function == none)
        return false;
    const auto position =
        static_cast<std::size_t>(std::ranges::find(call->operands, index) - call->operands.begin());
    const std::vector<Index>& parameters = shader.functions[call->function].parameters;
    return position < parameters.size() && parameters[position] == variable;
}

} // namespace

std::optional<TraceEvent> InvocationTrace::value_of(Index expression, int before) const {
    return last_event(events, before, [&](Index other) { return other == expression; });
}

std::optional<TraceEvent> InvocationTrace::write_to(Index variable, int before) const {
    return last_event(events, before, [&](Index other) { return gives_value_to(*shader, other, variable); });
}

std::optional<TraceEvent> InvocationTrace::result_of(Index function, int before) const {
    return last_event(events, before, [&](Index other) {
        const Expression& value = shader->expressions[other];
        return value.caller == function && value.context == ValueContext::result;
    });
}

bool InvocationTrace::is_recorded(Index expression) const {
    return std::ranges::binary_search(recorded, expression);
}

Index InvocationTrace::unrecorded_write_to(Index variable) const {
    for (Index i = size_of(shader->expressions); i-- > 0;) {
        const Expression& expression = shader->expressions[i];
        if (expression.caller != none && shader->is_reachable(expression) &&
            gives_value_to(*shader, i, variable) && !is_recorded(i))
            return i;
    }
    return none;
}

void add_events(const Trace& trace, InvocationTrace& invocation) {
    for (std::size_t step = 0; step < trace.steps.size(); ++step) {
        const Site& site = trace.site_of(step);
        const auto number = [&](std::size_t i) {
            return std::bit_cast<float>(trace.words[trace.steps[step].first_word + i]);
        };
        if (site.kind == SiteKind::discard)
            invocation.discard = site.node;
        else if (site.kind == SiteKind::operand)
            invocation.events.push_back({static_cast<int>(invocation.events.size()),
                                         site.node,
                                         {number(0), number(1), number(2), number(3)}});
    }
}

} // namespace glibview::glsl
