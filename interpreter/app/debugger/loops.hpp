#pragma once

#include "app/debugger/debug_session.hpp"
#include "app/panels/parts.hpp"

namespace glibview::app {

struct LoopCell {
    std::string text; ///< Empty if the iteration gave the column no value.
    bool is_finite = true;
    std::optional<Command> command; ///< Shows where the value came from.
};

struct LoopRow {
    std::size_t iteration = 0; ///< Iterations count from 0. command::GoToIteration goes to one.
    std::vector<LoopCell> cells;
};

/// One value across all of a loop's iterations. A point's x is from 0 for the first iteration to 1 for the
/// last, and its y is from 0 for `low` to 1 for `high`.
struct PlotModel {
    /// Each component has a line. A line is in pieces, since it has a gap where there is no finite value.
    std::vector<std::vector<std::vector<glm::vec2>>> lines;
    std::string low;
    std::string high;
    std::string description; ///< Such as "t goes from 0 to 4.5 in 23 iterations".
};

/// One run of a loop.
struct LoopModel {
    std::size_t iteration_count = 0;
    std::string summary;                  ///< Such as "23 iterations".
    std::optional<std::size_t> iteration; ///< The iteration that the debugger is in, if the first has begun.
    Menu columns;                         ///< The table's headings. The chosen column is plotted.
    /// The rows around `iteration`. A long loop has more before and after them.
    std::vector<LoopRow> rows;
    std::optional<PlotModel> plot;
};

/// The loops that ran in the stepper's invocation. Choosing one that isn't running goes to it.
Menu loop_menu(const DebugSession& session, const glsl::Stepper& stepper);

/// The chosen loop if it is running, and otherwise the innermost that is.
std::optional<LoopModel> loop_model(DebugSession& session, const glsl::Stepper& stepper);

/// A line through `numbers`, scaled so that `range` is from 0 to 1. If there are very many numbers, it keeps
/// the least and the greatest of each short run, so that no spike is lost.
std::vector<std::vector<glm::vec2>> plot_line(std::span<const double> numbers, glm::dvec2 range);

} // namespace glibview::app
