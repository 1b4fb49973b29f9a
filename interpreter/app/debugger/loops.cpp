#include "app/debugger/loops.hpp"

#include "app/handlers.hpp"
#include "base/source.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace glibview::app {
namespace {

constexpr int cell_digits = 4;
constexpr int vector_cell_digits = 3;
constexpr std::size_t rows_per_page = 128;

/// The `loop` sites of a shader, in the order of its text.
std::vector<glsl::Index> loop_sites(const glsl::SiteTable& table) {
    std::vector<glsl::Index> loops;
    for (glsl::Index site = 0; site < table.sites.size(); ++site) {
        if (table.sites[site].kind == glsl::SiteKind::loop)
            loops.push_back(site);
    }
    return loops;
}

struct RunningLoop {
    glsl::Index site = glsl::none;
    std::size_t level = 0;    ///< As glsl::loop_table() counts.
    glsl::StopIndex stop = 0; ///< The statement that the loop's own function is at.
};

std::vector<RunningLoop> running_loops(const glsl::Stepper& stepper) {
    const glsl::Timeline& timeline = stepper.timeline();
    std::vector<RunningLoop> running;
    for (const glsl::StackFrame& frame : timeline.call_stack(stepper.stop())) {
        for (const glsl::Index site :
             glsl::loops_around(timeline.trace().table, timeline.stops()[frame.stop].site))
            running.push_back({site, running.size(), frame.stop});
    }
    return running;
}

std::optional<RunningLoop> shown_loop(const DebugSession& session, const glsl::Stepper& stepper) {
    const std::vector<RunningLoop> running = running_loops(stepper);
    const std::vector<glsl::Index> loops = loop_sites(stepper.timeline().trace().table);
    const glsl::Index chosen =
        session.loop && *session.loop < loops.size() ? loops[*session.loop] : glsl::none;
    if (const auto found = std::ranges::find(running, chosen, &RunningLoop::site); found != running.end())
        return *found;
    return running.empty() ? std::nullopt : std::optional(running.front());
}

const glsl::LoopTable& table_of(DebugSession& session, const glsl::Stepper& stepper,
                                const RunningLoop& loop) {
    const glsl::Timeline& timeline = stepper.timeline();
    const std::size_t first_step =
        timeline.last_step_at(loop.site, timeline.stops()[loop.stop].step + 1).value_or(0);
    std::optional<CachedLoopTable>& cached = session.loop_table;
    if (cached && cached->invocation == stepper.invocation() && cached->first_step == first_step)
        return cached->table;
    return cached
        .emplace(CachedLoopTable{
            stepper.invocation(), first_step,
            glsl::loop_table(timeline, stepper.stop(), loop.level).value_or(glsl::LoopTable())})
        .table;
}

/// A column's name, and how many earlier columns have it. That finds the column again after an edit.
std::pair<std::string, std::size_t> column_key(const glsl::Trace& trace, const glsl::LoopTable& table,
                                               std::size_t column) {
    const auto name_of = [&](glsl::Index site) { return trace.table.sites[site].name; };
    const std::string name = name_of(table.columns[column]);
    return {name, std::ranges::count(std::span(table.columns).first(column), name, name_of)};
}

/// Until the user chooses, the plot has the first plain number that isn't the loop's counter.
std::size_t plotted_column(const DebugSession& session, const glsl::Trace& trace,
                           const glsl::LoopTable& table) {
    const auto rank = [&](std::size_t column) {
        const glsl::Type& type = trace.table.sites[table.columns[column]].type;
        return std::tuple(session.plotted != column_key(trace, table, column),
                          type.base != glsl::BaseType::float_, type.components() > 1);
    };
    std::size_t best = 0;
    for (std::size_t column = 1; column < table.columns.size(); ++column)
        best = rank(column) < rank(best) ? column : best;
    return best;
}

/// A heading has its line only if another has the same name.
std::string column_heading(const glsl::Trace& trace, const glsl::LoopTable& table, std::size_t column) {
    const glsl::Site& site = trace.table.sites[table.columns[column]];
    const bool is_ambiguous = std::ranges::count(table.columns, site.name, [&](glsl::Index other) {
                                  return trace.table.sites[other].name;
                              }) > 1;
    return is_ambiguous ? fmt::format("{}:{}", site.name, site.where.line()) : site.name;
}

LoopRow loop_row(const glsl::Stepper& stepper, const glsl::LoopTable& table, std::size_t iteration) {
    const glsl::Trace& trace = stepper.timeline().trace();
    LoopRow row{iteration};
    for (const std::optional<std::size_t>& step : table.rows[iteration].steps) {
        LoopCell& cell = row.cells.emplace_back();
        if (!step)
            continue;
        const glsl::WatchedValue value{.type = trace.site_of(*step).type, .numbers = trace.numbers_of(*step)};
        const int digits = value.numbers.size() > 1 ? vector_cell_digits : cell_digits;
        cell = {glsl::value_text(value.type, value.numbers, digits), value.is_finite(),
                command::ShowOrigin{stepper.invocation(), *step}};
    }
    return row;
}

std::optional<PlotModel> plot_model(const glsl::Trace& trace, const glsl::LoopTable& table,
                                    std::size_t column) {
    const glsl::Site& site = trace.table.sites[table.columns[column]];
    std::vector<std::vector<double>> components;
    glm::dvec2 range(HUGE_VAL, -HUGE_VAL);
    for (std::size_t component = 0; std::cmp_less(component, site.type.rows); ++component) {
        for (const double number :
             components.emplace_back(glsl::column_numbers(trace, table, column, component))) {
            if (std::isfinite(number))
                range = {std::min(range.x, number), std::max(range.y, number)};
        }
    }
    if (range.x > range.y)
        return std::nullopt;
    PlotModel plot{.low = glsl::number_text(range.x, site.type.base, cell_digits),
                   .high = glsl::number_text(range.y, site.type.base, cell_digits)};
    plot.description = fmt::format("{} lies between {} and {}, over {}", site.name, plot.low, plot.high,
                                   counted(table.rows.size(), "iteration"));
    for (const std::vector<double>& numbers : components)
        plot.lines.push_back(plot_line(numbers, range));
    return plot;
}

} // namespace

std::vector<std::vector<glm::vec2>> plot_line(std::span<const double> numbers, glm::dvec2 range) {
    constexpr std::size_t most_runs = 256;
    const std::size_t run_length = (numbers.size() + most_runs - 1) / most_runs;
    const auto point = [&](std::size_t index) {
        return glm::vec2(
            numbers.size() > 1 ? static_cast<double>(index) / static_cast<double>(numbers.size() - 1) : 0.5,
            range.y > range.x ? (numbers[index] - range.x) / (range.y - range.x) : 0.5);
    };
    std::vector<std::vector<glm::vec2>> pieces;
    bool is_in_gap = true;
    for (std::size_t first = 0; first < numbers.size(); first += run_length) {
        const std::size_t nothing = numbers.size();
        std::size_t least = nothing;
        std::size_t greatest = nothing;
        for (std::size_t i = first; i < std::min(first + run_length, numbers.size()); ++i) {
            if (!std::isfinite(numbers[i]))
                continue;
            least = least == nothing || numbers[i] < numbers[least] ? i : least;
            greatest = greatest == nothing || numbers[i] > numbers[greatest] ? i : greatest;
        }
        const bool was_in_gap = std::exchange(is_in_gap, least == nothing);
        if (is_in_gap)
            continue;
        if (was_in_gap)
            pieces.emplace_back();
        pieces.back().push_back(point(std::min(least, greatest)));
        if (least != greatest)
            pieces.back().push_back(point(std::max(least, greatest)));
    }
    return pieces;
}

Menu loop_menu(const DebugSession& session, const glsl::Stepper& stepper) {
    const glsl::SiteTable& table = stepper.timeline().trace().table;
    const glsl::Index shown = shown_loop(session, stepper).value_or(RunningLoop()).site;
    const std::vector<glsl::Index> loops = loop_sites(table);
    Menu menu{"Go to a loop"};
    for (std::size_t index = 0; index < loops.size(); ++index) {
        const glsl::Site& site = table.sites[loops[index]];
        if (!stepper.timeline().steps_at(loops[index]).empty())
            menu.add(
                fmt::format("Loop in {}(), line {}", table.functions[site.function].name, site.where.line()),
                loops[index] == shown, command::ChooseLoop{index});
    }
    return menu;
}

std::optional<LoopModel> loop_model(DebugSession& session, const glsl::Stepper& stepper) {
    const std::optional<RunningLoop> loop = shown_loop(session, stepper);
    if (!loop)
        return std::nullopt;
    const glsl::Trace& trace = stepper.timeline().trace();
    const glsl::LoopTable& table = table_of(session, stepper, *loop);
    LoopModel model{table.rows.size(), counted(table.rows.size(), "iteration")};
    const auto later = std::ranges::upper_bound(table.rows, loop->stop, {}, &glsl::LoopIteration::stop);
    if (later != table.rows.begin())
        model.iteration = later - table.rows.begin() - 1;

    const std::size_t first = model.iteration.value_or(0) / rows_per_page * rows_per_page;
    for (std::size_t row = first; row < std::min(first + rows_per_page, table.rows.size()); ++row)
        model.rows.push_back(loop_row(stepper, table, row));
    if (table.columns.empty())
        return model;
    const std::size_t plotted = plotted_column(session, trace, table);
    for (std::size_t column = 0; column < table.columns.size(); ++column)
        model.columns.add(column_heading(trace, table, column), column == plotted,
                          command::PlotColumn{column});
    model.plot = plot_model(trace, table, plotted);
    return model;
}

void handle(Workspace& /*workspace*/, Document& document, const command::ChooseLoop& choose) {
    glsl::Stepper* stepper = begin_move(document);
    if (stepper == nullptr)
        return;
    const glsl::Timeline& timeline = stepper->timeline();
    const std::vector<glsl::Index> loops = loop_sites(timeline.trace().table);
    if (choose.index >= loops.size())
        return;
    document.inspection.debugger.loop = choose.index;
    const std::vector<std::uint32_t>& starts = timeline.steps_at(loops[choose.index]);
    if (starts.empty() ||
        std::ranges::count(running_loops(*stepper), loops[choose.index], &RunningLoop::site) > 0)
        return;
    const auto next = std::ranges::lower_bound(starts, timeline.stops()[stepper->stop()].step);
    stepper->go_to(glsl::ValueRef{stepper->invocation(), next == starts.end() ? starts.back() : *next});
}

void handle(Workspace& /*workspace*/, Document& document, const command::GoToIteration& go) {
    DebugSession& session = document.inspection.debugger;
    glsl::Stepper* stepper = begin_move(document);
    const std::optional<RunningLoop> loop = stepper != nullptr ? shown_loop(session, *stepper) : std::nullopt;
    if (!loop)
        return;
    if (const std::vector<glsl::LoopIteration>& rows = table_of(session, *stepper, *loop).rows; !rows.empty())
        stepper->go_to(stepper->invocation(), rows[std::min(go.iteration, rows.size() - 1)].stop);
}

void handle(Workspace& /*workspace*/, Document& document, const command::PlotColumn& plot) {
    DebugSession& session = document.inspection.debugger;
    const glsl::Stepper* stepper = begin_change(document);
    const std::optional<RunningLoop> loop = stepper != nullptr ? shown_loop(session, *stepper) : std::nullopt;
    if (!loop)
        return;
    if (const glsl::LoopTable& table = table_of(session, *stepper, *loop); plot.column < table.columns.size())
        session.plotted = column_key(stepper->timeline().trace(), table, plot.column);
}

} // namespace glibview::app
