#include "glsl/trace/provenance.hpp"

#include "glsl/trace/variables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace glibview::glsl {
namespace {

/// The path of a part that is read, as far as the values of its indices are known.
std::string read_path(const Timeline& timeline, const VariablePart& part, std::size_t before) {
    std::string path = part.path;
    for (const Index index : part.indices) {
        const auto writes = last_writes(timeline, index, "", before);
        const std::size_t hole = path.find('#');
        if (writes.empty())
            return path.substr(0, hole - 1);
        path.replace(hole, 1, fmt::format("{:.0f}", timeline.trace().numbers_of(writes.begin()->second)[0]));
    }
    return path;
}

/// The step at which a geometry shader emits the vertex of that number.
std::size_t step_of_emit(const Trace& trace, int vertex) {
    for (std::size_t step = 1; step < trace.steps.size(); ++step) {
        if (trace.site_of(step).kind == SiteKind::emitted &&
            trace.site_of(step - 1).kind != SiteKind::emitted && vertex-- == 0)
            return step;
    }
    return trace.steps.size();
}

/// The first step of the group that gives all the parts of one variable their values.
std::size_t start_of_write(const Trace& trace, std::size_t step) {
    const Site& site = trace.site_of(step);
    while (site.kind == SiteKind::write && step > 0 &&
           trace.steps[step - 1].site + 1 == trace.steps[step].site &&
           trace.site_of(step - 1).part.variable == site.part.variable)
        --step;
    return step;
}

} // namespace

/// The last call that was made at a site before a step.
const Call* Provenance::call_at(std::size_t invocation, Index site, std::size_t before) const {
    const Timeline& timeline = timelines_[invocation];
    const std::size_t start =
        timeline.last_step_at(timeline.trace().table.sites[site].statement, before).value_or(0);
    const std::vector<Call>& calls = timeline.calls();
    for (auto call =
             std::make_reverse_iterator(std::ranges::lower_bound(calls, before, {}, &Call::first_step));
         call != calls.rend() && call->first_step > start; ++call) {
        if (call->site == site)
            return &*call;
    }
    return nullptr;
}

/// If the value is one that a parameter came in with, what the caller computed it from.
const Dependencies* Provenance::argument_of(ValueRef parameter) const {
    const Timeline& timeline = timelines_[parameter.invocation];
    const SiteTable& table = timeline.trace().table;
    const Site& site = timeline.trace().site_of(parameter.step);
    const Call& call = timeline.calls()[timeline.call_of(parameter.step)];
    if (site.kind != SiteKind::write || site.statement != none || call.site == none)
        return nullptr;
    const std::vector<Index>& parameters = table.functions[call.function].parameters;
    const auto position =
        static_cast<std::size_t>(std::ranges::find(parameters, site.part.variable) - parameters.begin());
    const std::vector<Dependencies>& arguments = table.sites[call.site].arguments;
    return position < arguments.size() ? &arguments[position] : nullptr;
}

std::vector<ValueSource> Provenance::upstream_writes(ValueRef input) const {
    const Trace& trace = trace_.invocations[input.invocation].trace;
    const Site& site = trace.site_of(input.step);
    const std::string& name = trace.table.variables[site.part.variable].upstream_name;
    std::span corners(trace_.invocations[input.invocation].upstream);
    std::string path = site.part.path;
    // A stage between the vertex and the fragment stage has an array, with an element for each corner.
    if (trace.table.stage != scene::Stage::fragment && path.starts_with('[')) {
        const auto corner = static_cast<std::size_t>(std::atoi(path.c_str() + 1));
        corners = corner < corners.size() ? corners.subspan(corner, 1) : corners.first(0);
        path.erase(0, path.find(']') + 1);
    }
    std::vector<ValueSource> sources;
    for (const UpstreamVertex& corner : corners) {
        const TracedInvocation& upstream = trace_.invocations[corner.invocation];
        const std::vector<TracedVariable>& variables = upstream.trace.table.variables;
        const auto output = std::ranges::find_if(variables, [&](const TracedVariable& variable) {
            return variable.kind == TracedVariable::Kind::output && variable.name == name;
        });
        if (output == variables.end())
            continue;
        const std::size_t end =
            corner.emitted ? step_of_emit(upstream.trace, *corner.emitted) : upstream.trace.steps.size();
        for (const auto& [written, step] : last_writes(
                 timelines_[corner.invocation], static_cast<Index>(output - variables.begin()), "", end)) {
            if (written.empty() || written.ends_with(path))
                sources.push_back(
                    {fmt::format("{}{} in {}", name, written, upstream.name), {corner.invocation, step}});
        }
    }
    return sources;
}

std::vector<ValueSource> Provenance::resolve(const Dependencies& dependencies, ValueRef before) const {
    const Timeline& timeline = timelines_[before.invocation];
    const SiteTable& table = timeline.trace().table;
    std::vector<ValueSource> sources;
    for (const VariablePart& part : dependencies.reads) {
        for (const auto& [path, step] :
             last_writes(timeline, part.variable, read_path(timeline, part, before.step), before.step))
            sources.push_back({table.variables[part.variable].name + path, {before.invocation, step}});
    }
    for (const Index site : dependencies.calls) {
        if (const Call* call = call_at(before.invocation, site, before.step))
            sources.push_back(
                {std::string(table.sites[site].where.text()), {before.invocation, call->last_step}});
    }
    return sources;
}

/// The values of which this one is a mere copy. There are none if its statement computed it.
std::vector<ValueSource> Provenance::handed_on_from(ValueRef value) const {
    const Timeline& timeline = timelines_[value.invocation];
    const SiteTable& table = timeline.trace().table;
    const Site& site = timeline.trace().site_of(value.step);
    if (site.kind != SiteKind::write)
        return {};
    if (site.function == none)
        return upstream_writes(value);
    const std::string path = written_path(timeline, value.step);
    if (const Dependencies* argument = argument_of(value)) {
        const std::size_t entry = timeline.calls()[timeline.call_of(value.step)].first_step;
        std::vector<ValueSource> sources = resolve(*argument, {value.invocation, entry});
        std::erase_if(sources, [&](const ValueSource& source) {
            return !argument->is_copy || !source.name.ends_with(path);
        });
        return sources;
    }
    for (const Index index : site.dependencies.calls) {
        const Call* call = call_at(value.invocation, index, value.step);
        const std::vector<Dependencies>& arguments = table.sites[index].arguments;
        for (std::size_t i = 0; call != nullptr && i < arguments.size(); ++i) {
            const Index parameter = table.functions[call->function].parameters.at(i);
            if (!arguments[i].is_copy || arguments[i].reads[0].variable != site.part.variable ||
                !table.variables[parameter].is_output_parameter)
                continue;
            for (const auto& [written, step] : last_writes(timeline, parameter, "", call->last_step)) {
                if (path.ends_with(written))
                    return {{table.variables[parameter].name + written, {value.invocation, step}}};
            }
        }
    }
    return {};
}

std::vector<ValueRef> Provenance::writers_of(ValueRef value) const {
    std::vector<ValueRef> writers;
    for (const ValueSource& source : handed_on_from(value))
        std::ranges::copy(writers_of(source.value), std::back_inserter(writers));
    return writers.empty() ? std::vector{value} : writers;
}

std::vector<ValueSource> Provenance::sources_of(ValueRef value) const {
    if (std::vector<ValueSource> sources = handed_on_from(value); !sources.empty())
        return sources;
    const Timeline& timeline = timelines_[value.invocation];
    if (const Dependencies* argument = argument_of(value))
        return resolve(*argument,
                       {value.invocation, timeline.calls()[timeline.call_of(value.step)].first_step});
    return resolve(timeline.trace().site_of(value.step).dependencies,
                   {value.invocation, start_of_write(timeline.trace(), value.step)});
}

} // namespace glibview::glsl
