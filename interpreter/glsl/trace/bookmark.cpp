#include "glsl/trace/bookmark.hpp"

#include "glsl/trace/loop_table.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

std::vector<Index> statements_of(const SiteTable& table, Index function) {
    std::vector<Index> statements;
    for (Index i = 0; i < table.sites.size(); ++i) {
        if (table.sites[i].function == function && is_statement(table.sites[i].kind))
            statements.push_back(i);
    }
    return statements;
}

/// Spaces are left out, so that a change of layout is no change.
std::string statement_text(const Site& site) {
    std::string text(site.where.text());
    std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
    return text;
}

StatementKey key_of(const SiteTable& table, Index index) {
    const Site& site = table.sites[index];
    StatementKey key{table.functions[site.function].name, site.kind, statement_text(site)};
    for (const Index other : statements_of(table, site.function)) {
        if (other == index)
            break;
        key.previous_text = statement_text(table.sites[other]);
        key.twins_before += table.sites[other].kind == key.kind && key.previous_text == key.text ? 1 : 0;
        ++key.statements_before;
    }
    return key;
}

/// The statement of a function with the key's text. If that text is gone, the statement was edited, and it is
/// recognised by what stands before it.
Index find_statement(const SiteTable& table, Index function, const StatementKey& key) {
    const std::vector<Index> statements = statements_of(table, function);
    std::vector<Index> twins;
    Index best = none;
    std::tuple<bool, bool, std::ptrdiff_t> best_rank;
    std::string previous_text;
    for (std::ptrdiff_t position = 0; const Index index : statements) {
        const Site& site = table.sites[index];
        const std::tuple rank(site.kind != key.kind, previous_text != key.previous_text,
                              std::abs(position++ - static_cast<std::ptrdiff_t>(key.statements_before)));
        previous_text = statement_text(site);
        if (site.kind == key.kind && previous_text == key.text)
            twins.push_back(index);
        if (best == none || rank < best_rank)
            std::tie(best, best_rank) = std::pair(index, rank);
    }
    return twins.empty() ? best : twins[std::min(key.twins_before, twins.size() - 1)];
}

/// The stops from `first` up to `end` that are in a call and at a site.
std::vector<StopIndex> stops_at(const Timeline& timeline, std::size_t call, Index site, StopIndex first,
                                StopIndex end) {
    std::vector<StopIndex> found;
    for (StopIndex stop = first; stop < end; ++stop) {
        const Stop& one = timeline.stops()[stop];
        if (one.call == call && one.site == site && !one.is_end)
            found.push_back(stop);
    }
    return found;
}

/// The calls of a function that a stop's statement makes.
std::vector<std::size_t> calls_from(const Timeline& timeline, StopIndex stop, std::string_view function) {
    std::vector<std::size_t> found;
    for (std::size_t i = 1; i < timeline.calls().size(); ++i) {
        const Call& call = timeline.calls()[i];
        if (call.caller == stop && call.first_step >= timeline.stops()[stop].step &&
            timeline.trace().table.functions[call.function].name == function)
            found.push_back(i);
    }
    return found;
}

/// Finds one frame's place within a call. Returns whether the statement itself was reached.
bool find_in_call(const Timeline& timeline, std::size_t call, const Bookmark::Frame& frame, StopIndex& stop) {
    const SiteTable& table = timeline.trace().table;
    const Index function = timeline.calls()[call].function;
    StopIndex first = stop;
    StopIndex end = timeline.stops().size();
    for (const auto& [key, number] : frame.iterations) {
        const std::vector<StopIndex> starts =
            stops_at(timeline, call, find_statement(table, function, key), first, end);
        if (starts.empty() || timeline.site_at(starts[0]).kind != SiteKind::iteration)
            break;
        first = starts[std::min(number, starts.size() - 1)];
        end = number + 1 < starts.size() ? starts[number + 1]
                                         : run_of_loop(timeline, timeline.site_at(first).loop, first).second;
    }
    const Index wanted = find_statement(table, function, frame.statement);
    for (StopIndex at = first; at < end; ++at) {
        const Stop& one = timeline.stops()[at];
        if (one.call != call || one.is_end || (one.site > wanted && timeline.stops()[stop].call == call))
            continue;
        stop = at;
        if (one.site == wanted)
            return true;
    }
    return false;
}

} // namespace

Bookmark bookmark_of(const Timeline& timeline, StopIndex stop) {
    Bookmark bookmark;
    if (timeline.stops()[stop].is_end)
        return bookmark;
    const SiteTable& table = timeline.trace().table;
    for (const StackFrame& frame : timeline.call_stack(stop)) {
        const Stop& own = timeline.stops()[frame.stop];
        Bookmark::Frame place{.statement = key_of(table, own.site)};
        const std::vector<std::size_t> calls =
            calls_from(timeline, timeline.calls()[own.call].caller, frame.function);
        place.calls_before = static_cast<std::size_t>(std::ranges::find(calls, own.call) - calls.begin());
        for (const Index loop : loops_around(table, own.site)) {
            const auto iteration =
                std::find_if(table.sites.begin() + loop, table.sites.end(),
                             [](const Site& site) { return site.kind == SiteKind::iteration; });
            const auto site = static_cast<Index>(iteration - table.sites.begin());
            const std::size_t begun = stops_at(timeline, own.call, site,
                                               run_of_loop(timeline, loop, frame.stop).first, frame.stop + 1)
                                          .size();
            if (begun > 0)
                place.iterations.emplace(place.iterations.begin(), key_of(table, site), begun - 1);
        }
        bookmark.frames.insert(bookmark.frames.begin(), std::move(place));
    }
    return bookmark;
}

StopIndex find_bookmark(const Timeline& timeline, const Bookmark& bookmark) {
    if (bookmark.frames.empty())
        return timeline.stops().size() - 1;
    StopIndex stop = 0;
    bool is_reached = find_in_call(timeline, 0, bookmark.frames[0], stop);
    for (const Bookmark::Frame& frame : std::span(bookmark.frames).subspan(1)) {
        const std::vector<std::size_t> calls = calls_from(timeline, stop, frame.statement.function);
        if (!is_reached || calls.empty())
            break;
        is_reached =
            find_in_call(timeline, calls[std::min(frame.calls_before, calls.size() - 1)], frame, stop);
    }
    return stop;
}

} // namespace glibview::glsl
