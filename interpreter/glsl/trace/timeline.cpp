#include "glsl/trace/timeline.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

bool starts_in_file(const SiteTable& table, const Site& site, const Path& file) {
    return site.where.file->path() == (file.empty() ? table.file->path() : file);
}

} // namespace

Timeline::Timeline(const Trace& trace)
    : trace_(&trace), calls_{{trace.table.main_function}}, steps_by_site_(trace.table.sites.size()),
      writes_by_variable_(trace.table.variables.size()) {
    struct OpenCall {
        std::size_t call = 0;
        StopIndex stop = 0; ///< The call's present statement, or the caller's until it has one.
    };
    std::vector<OpenCall> stack(1);
    const std::vector<int> depths = call_depths(trace);
    for (std::uint32_t step = 0; step < trace.steps.size(); ++step) {
        const Index index = trace.steps[step].site;
        const Site& site = trace.table.sites[index];
        const auto depth = static_cast<std::size_t>(depths[step]);
        const bool enters = depth >= stack.size() || (depth > 0 && site.kind == SiteKind::entry);
        stack.resize(enters ? depth : depth + 1);
        if (enters) {
            const StopIndex caller = stack.back().stop;
            calls_.push_back(
                {site.function, depths[step], caller, find_call_site(site.function, caller), step});
            stack.push_back({calls_.size() - 1, caller});
        }
        OpenCall& top = stack.back();
        // A function that a global's initialiser calls runs before main(), and is stepped over.
        const bool has_started = !stops_.empty() || depth == 0;
        if (is_statement(site.kind) && has_started) {
            top.stop = stops_.size();
            stops_.push_back({index, step, top.call});
        } else if (!stops_.empty() && stops_.back().step + 1 == step &&
                   site.statement == stops_.back().site &&
                   site_at(stops_.size() - 1).kind == SiteKind::iteration) {
            stops_.back().step = step; // An iteration starts with its counter's new value.
        }
        calls_[top.call].last_step = step;
        stops_of_steps_.push_back(static_cast<std::uint32_t>(top.stop));
        calls_of_steps_.push_back(static_cast<std::uint32_t>(top.call));
        steps_by_site_[index].push_back(step);
        if (site.has_path)
            writes_by_variable_[site.part.variable].push_back(step);
    }
    for (StopIndex stop = 0; stop < stops_.size(); ++stop)
        stops_[stop].step += site_at(stop).kind == SiteKind::iteration ? 1 : 0;

    const auto end = static_cast<Index>(std::ranges::find(trace.table.sites, SiteKind::end, &Site::kind) -
                                        trace.table.sites.begin());
    const bool has_ended = stops_.empty() || !steps_by_site_[end].empty();
    stops_.push_back(
        {has_ended ? end : stops_.back().site, trace.steps.size(), has_ended ? 0 : stops_.back().call, true});
}

/// A statement's calls start in the order of their sites, apart from conditional ones that were skipped.
Index Timeline::find_call_site(Index function, StopIndex stop) const {
    if (stops_.empty())
        return none;
    const int depth = depth_at(stop) + 1;
    const auto earlier = std::find_if(calls_.rbegin(), calls_.rend(), [&](const Call& call) {
        return call.depth <= depth || call.first_step < stops_[stop].step;
    });
    const bool follows_a_call = earlier->depth == depth && earlier->caller == stop && earlier->site != none;
    const std::vector<Site>& sites = trace_->table.sites;
    for (Index site = (follows_a_call ? earlier->site : stops_[stop].site) + 1;
         site < sites.size() && sites[site].kind == SiteKind::call; ++site) {
        const std::vector<std::uint32_t>& marks = steps_by_site_[site];
        const bool is_skipped =
            sites[site].is_conditional && (marks.empty() || marks.back() < stops_[stop].step);
        if (sites[site].node == function && !is_skipped)
            return site;
    }
    return none;
}

std::optional<StopIndex> Timeline::find(StopIndex from, Direction direction,
                                        const std::function<bool(StopIndex)>& test) const {
    for (StopIndex stop = from; direction == Direction::forwards ? ++stop < stops_.size() : stop-- > 0;) {
        if (test(stop))
            return stop;
    }
    return std::nullopt;
}

StopIndex Timeline::step(StopIndex from, StepKind kind, Direction direction) const {
    const std::size_t call = stops_[from].call;
    const int depth = depth_at(from);
    // Another call at the same depth belongs to the caller's statement, so stepping over passes it.
    const auto arrives = [&](StopIndex stop) {
        return kind == StepKind::into || depth_at(stop) < depth ||
               (kind == StepKind::over && stops_[stop].call == call);
    };
    return find(from, direction, arrives).value_or(direction == Direction::forwards ? stops_.size() - 1 : 0);
}

std::optional<int> Timeline::statement_line(const Path& file, int line) const {
    std::optional<int> nearest;
    for (const Site& site : trace_->table.sites) {
        const int own =
            is_statement(site.kind) && starts_in_file(trace_->table, site, file) ? site.where.line() : 0;
        if (own > 0 && own >= line)
            nearest = std::min(nearest.value_or(own), own);
    }
    return nearest;
}

bool Timeline::is_on_line(StopIndex stop, const Path& file, int line) const {
    return !stops_[stop].is_end && site_at(stop).where.line() == line &&
           starts_in_file(trace_->table, site_at(stop), file);
}

std::vector<StackFrame> Timeline::call_stack(StopIndex stop) const {
    std::vector<StackFrame> frames;
    for (;; stop = calls_[stops_[stop].call].caller) {
        const Call& call = calls_[stops_[stop].call];
        frames.push_back({trace_->table.functions[call.function].name, site_at(stop).where, stop});
        if (call.depth == 0)
            return frames;
    }
}

std::vector<std::size_t> Timeline::results_of(StopIndex stop) const {
    std::vector<std::size_t> results;
    const std::size_t call = stops_[stop].call;
    const std::size_t first = last_step_at(stops_[stop].site, stops_[stop].step + 1).value_or(0);
    for (std::size_t step = first; !stops_[stop].is_end && step <= calls_[call].last_step; ++step) {
        if (call_of(step) != call)
            continue;
        if (stop_of(step) != stop)
            break;
        if (const Site& site = trace_->site_of(step); site.is_listed && site.statement == stops_[stop].site)
            results.push_back(step);
    }
    return results;
}

std::optional<std::size_t> Timeline::last_step_at(Index site, std::size_t before) const {
    const auto later = std::ranges::lower_bound(steps_by_site_[site], before);
    return later == steps_by_site_[site].begin() ? std::nullopt
                                                 : std::optional<std::size_t>(*std::prev(later));
}

} // namespace glibview::glsl
