#include "glsl/trace/loop_table.hpp"

#include <algorithm>
#include <limits>

namespace glibview::glsl {
namespace {

bool is_in_loop(const SiteTable& table, Index site, Index loop) {
    do
        site = table.sites[site].loop;
    while (site != none && site != loop);
    return site == loop;
}

LoopTable tabulate(const Timeline& timeline, Index loop, StopIndex stop) {
    const Trace& trace = timeline.trace();
    const auto [first, end] = run_of_loop(timeline, loop, stop);
    LoopTable table{loop};
    std::vector<std::map<Index, std::size_t>> values;
    std::map<Index, std::size_t> columns;
    for (StopIndex at = first; at < end; ++at) {
        if (timeline.stops()[at].call != timeline.stops()[first].call || timeline.stops()[at].is_end)
            continue;
        const Site& site = timeline.site_at(at);
        if (site.kind == SiteKind::iteration && site.loop == loop) {
            table.current_row = at <= stop ? table.rows.size() : table.current_row;
            table.rows.push_back({at});
            values.emplace_back();
        }
        for (const std::size_t step : values.empty() ? std::vector<std::size_t>() : timeline.results_of(at)) {
            values.back()[trace.steps[step].site] = step;
            columns.emplace(trace.steps[step].site, 0);
        }
    }
    for (auto& [site, column] : columns) {
        column = table.columns.size();
        table.columns.push_back(site);
    }
    for (std::size_t row = 0; row < values.size(); ++row) {
        table.rows[row].steps.resize(columns.size());
        for (const auto& [site, step] : values[row])
            table.rows[row].steps[columns[site]] = step;
    }
    return table;
}

} // namespace

std::vector<Index> loops_around(const SiteTable& table, Index site) {
    std::vector<Index> loops;
    for (Index loop = table.sites[site].kind == SiteKind::loop ? site : table.sites[site].loop; loop != none;
         loop = table.sites[loop].loop)
        loops.push_back(loop);
    return loops;
}

std::pair<StopIndex, StopIndex> run_of_loop(const Timeline& timeline, Index loop, StopIndex stop) {
    const std::vector<Stop>& stops = timeline.stops();
    const StopIndex first = timeline.stop_of(timeline.last_step_at(loop, stops[stop].step + 1).value_or(0));
    const auto is_after = [&](StopIndex later) {
        return stops[later].call == stops[first].call
                   ? !is_in_loop(timeline.trace().table, stops[later].site, loop)
                   : timeline.depth_at(later) <= timeline.depth_at(first);
    };
    return {first, timeline.find(first, Direction::forwards, is_after).value_or(stops.size())};
}

std::optional<LoopTable> loop_table(const Timeline& timeline, StopIndex stop, std::size_t level) {
    for (const StackFrame& frame : timeline.call_stack(stop)) {
        const std::vector<Index> loops =
            loops_around(timeline.trace().table, timeline.stops()[frame.stop].site);
        if (level < loops.size())
            return tabulate(timeline, loops[level], frame.stop);
        level -= loops.size();
    }
    return std::nullopt;
}

std::vector<double> column_numbers(const Trace& trace, const LoopTable& table, std::size_t column,
                                   std::size_t component) {
    std::vector<double> numbers;
    numbers.reserve(table.rows.size());
    for (const LoopIteration& row : table.rows) {
        const std::optional<std::size_t>& step = row.steps[column];
        numbers.push_back(step ? trace.numbers_of(*step).at(component)
                               : std::numeric_limits<double>::quiet_NaN());
    }
    return numbers;
}

} // namespace glibview::glsl
