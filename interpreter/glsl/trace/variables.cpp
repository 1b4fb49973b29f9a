#include "glsl/trace/variables.hpp"

#include "glsl/trace/annotated_source.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

bool is_within_part(std::string_view path, std::string_view whole) {
    return path.starts_with(whole) &&
           (path.size() == whole.size() || path[whole.size()] == '.' || path[whole.size()] == '[');
}

void add_part(VariableValue& whole, std::string_view path, std::size_t step) {
    if (path.empty()) {
        whole.step = step;
        return;
    }
    const std::string_view selector = path.substr(0, path.find_first_of(".[", 1));
    const std::string own_path = whole.path + std::string(selector);
    // The parts come in the order of their paths, so the one that was added last is the likeliest to match.
    auto part = std::find_if(whole.parts.rbegin(), whole.parts.rend(),
                             [&](const VariableValue& other) { return other.path == own_path; });
    if (part == whole.parts.rend()) {
        whole.parts.push_back({std::string(selector.substr(selector[0] == '.' ? 1 : 0)), own_path});
        part = whole.parts.rbegin();
    }
    add_part(*part, path.substr(selector.size()), step);
}

/// Puts members in the order of their declarations, and elements in the order of their numbers.
void sort_parts(VariableValue& whole, std::span<const std::string> member_names) {
    std::ranges::sort(whole.parts, {}, [&](const VariableValue& part) {
        return std::tuple(std::ranges::find(member_names, part.name), part.name.size(), part.name);
    });
    for (VariableValue& part : whole.parts)
        sort_parts(part, member_names);
}

VariableValue value_before(const Timeline& timeline, Index index, std::size_t before) {
    const TracedVariable& variable = timeline.trace().table.variables[index];
    VariableValue value{variable.name, variable.name};
    for (const auto& [path, step] : last_writes(timeline, index, "", before))
        add_part(value, path, step);
    sort_parts(value, variable.member_names);
    return value;
}

const VariableValue* find_part(const VariableValue& whole, std::string_view path) {
    if (whole.path == path)
        return &whole;
    const auto part = std::ranges::find_if(
        whole.parts, [&](const VariableValue& one) { return is_within_part(path, one.path); });
    return part == whole.parts.end() ? nullptr : find_part(*part, path);
}

} // namespace

std::string written_path(const Timeline& timeline, std::size_t step) {
    const VariablePart& part = timeline.trace().site_of(step).part;
    std::string path = part.path;
    for (const Index index : part.indices) {
        const std::optional<std::size_t> kept = timeline.last_step_at(index, step);
        path.replace(path.find('#'), 1,
                     fmt::format("{:.0f}", kept ? timeline.trace().numbers_of(*kept)[0] : 0));
    }
    return path;
}

std::map<std::string, std::size_t> last_writes(const Timeline& timeline, Index variable,
                                               std::string_view path, std::size_t before) {
    const Index declared_at = timeline.trace().table.variables[variable].declared_at;
    const std::size_t birth =
        declared_at == none ? 0 : timeline.last_step_at(declared_at, before).value_or(before);
    const std::vector<std::uint32_t>& steps = timeline.writes_to(variable);
    std::map<std::string, std::size_t> writes;
    for (auto step = std::make_reverse_iterator(std::ranges::lower_bound(steps, before));
         step != steps.rend() && *step >= birth; ++step) {
        const std::string written = written_path(timeline, *step);
        if (is_within_part(written, path))
            writes.emplace(written, *step);
        if (written == path)
            break;
    }
    return writes;
}

std::vector<ScopedVariable> variables_at(const Timeline& timeline, StopIndex stop,
                                         std::optional<StopIndex> frame) {
    const std::vector<TracedVariable>& variables = timeline.trace().table.variables;
    const Site& place = timeline.site_at(frame.value_or(stop));
    const std::size_t now = timeline.stops()[stop].step;
    std::map<std::string_view, Index> visible; // A later declaration shadows an earlier one.
    for (Index i = 0; i < variables.size(); ++i) {
        const TracedVariable& variable = variables[i];
        const bool is_known =
            variable.function != none
                ? variable.declared_at != none && timeline.last_step_at(variable.declared_at, now)
                : variable.kind == TracedVariable::Kind::output || !timeline.writes_to(i).empty();
        if (is_known && variable.kind != TracedVariable::Kind::member && variable.scope.contains(place.token))
            visible[variable.name] = i;
    }
    std::vector<Index> ordered;
    ordered.reserve(visible.size());
    for (const auto& [name, index] : visible)
        ordered.push_back(index);
    std::ranges::sort(ordered, {}, [&](Index index) { return std::pair(variables[index].kind, index); });
    std::vector<ScopedVariable> scoped;
    scoped.reserve(ordered.size());
    for (const Index index : ordered)
        scoped.push_back(
            {variables[index].kind, variables[index].type_name, value_before(timeline, index, now)});
    return scoped;
}

const VariableValue* find_variable(std::span<const ScopedVariable> variables, std::string_view path) {
    const auto found = std::ranges::find_if(
        variables, [&](const ScopedVariable& variable) { return is_within_part(path, variable.value.path); });
    return found == variables.end() ? nullptr : find_part(found->value, path);
}

std::string variable_text(const Trace& trace, const VariableValue& value, int digits) {
    if (value.step)
        return value_text(trace.site_of(*value.step).type, trace.numbers_of(*value.step), digits);
    if (value.parts.empty())
        return "no value yet";
    constexpr std::size_t longest = 80;
    std::string text;
    for (std::size_t i = 0; i < value.parts.size(); ++i) {
        text += i == 0 ? "{" : ", ";
        if (text.size() > longest)
            return text + "...}";
        const VariableValue& part = value.parts[i];
        text += (part.name == fmt::format("[{}]", i) ? "" : part.name + " = ") +
                variable_text(trace, part, digits);
    }
    return text + "}";
}

} // namespace glibview::glsl
