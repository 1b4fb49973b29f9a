#pragma once

#include "glsl/trace/timeline.hpp"

namespace glibview::glsl {

struct LoopIteration {
    StopIndex stop = 0; ///< The start of the iteration.
    /// For each column, the step of the last value that its site got in this iteration, if it got one.
    std::vector<std::optional<std::size_t>> steps;
};

/// One run of a loop, with a row for each iteration. This is how a ray march or a blur is understood.
struct LoopTable {
    Index loop = none;          ///< The loop's site.
    std::vector<Index> columns; ///< The listed sites in the loop that got a value, in the order of the text.
    std::vector<LoopIteration> rows;
    std::optional<std::size_t> current_row; ///< The iteration that the stop is in, if the first has begun.
};

/// The `loop` sites around a site in its own function, from the innermost out. A loop is around its own site.
std::vector<Index> loops_around(const SiteTable& table, Index site);

/// The stops of the run of a loop that `stop` is part of, as the first and one past the last. `stop` must be
/// in the loop's own function.
std::pair<StopIndex, StopIndex> run_of_loop(const Timeline& timeline, Index loop, StopIndex stop);

/// The table of a loop that is running at a stop, in its function or in a caller. `level` is 0 for the
/// innermost loop, 1 for the one around that, and so on. Returns nothing if there are not so many.
std::optional<LoopTable> loop_table(const Timeline& timeline, StopIndex stop, std::size_t level = 0);

/// One number of a column for each iteration, to be plotted. It is NaN where the iteration has no value.
std::vector<double> column_numbers(const Trace& trace, const LoopTable& table, std::size_t column,
                                   std::size_t component = 0);

} // namespace glibview::glsl
