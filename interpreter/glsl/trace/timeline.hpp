#pragma once

#include "glsl/trace/trace.hpp"

#include <functional>

// A timeline is a trace as a debugger sees it: a row of stops, each just before a statement runs. The run has
// already happened, so moving backwards is as easy as moving forwards.
namespace glibview::glsl {

/// A stop's number, from 0. A slider that drags through the run sets one directly.
using StopIndex = std::size_t;

struct Stop {
    Index site = none;    ///< The statement that is about to run.
    std::size_t step = 0; ///< The steps before this one have happened.
    std::size_t call = 0; ///< The call that the statement is in.
    /// True for the last stop, which comes after all the steps. Its site is the end of main(), or else the
    /// statement at which the fragment was discarded or the trace was cut short.
    bool is_end = false;
};

/// One run of a function. Call 0 is main().
struct Call {
    Index function = none;
    int depth = 0;
    StopIndex caller = 0; ///< The stop of the statement that made the call. It means nothing for main().
    Index site = none;    ///< The `call` site in that statement, if it is known.
    std::size_t first_step = 0;
    std::size_t last_step = 0; ///< The function's `result` or `exit`, unless the trace ends before that.
};

/// Which stop is next: any, one that is not in a function that this one calls, or one in a caller.
enum class StepKind { into, over, out };
enum class Direction { forwards, backwards };

struct StackFrame {
    std::string function;
    Location where; ///< The statement that the function is at.
    StopIndex stop = 0;
};

class Timeline {
public:
    /// `trace` must outlive this object.
    explicit Timeline(const Trace& trace);

    const Trace& trace() const { return *trace_; }
    /// There is always at least one stop.
    const std::vector<Stop>& stops() const { return stops_; }
    const std::vector<Call>& calls() const { return calls_; }

    const Site& site_at(StopIndex stop) const { return trace_->table.sites[stops_[stop].site]; }
    int depth_at(StopIndex stop) const { return calls_[stops_[stop].call].depth; }

    /// The stop that a step leads to. At an end of the run it stays there.
    StopIndex step(StopIndex from, StepKind kind, Direction direction) const;
    /// The nearest stop in that direction that passes a test, as for a breakpoint.
    std::optional<StopIndex> find(StopIndex from, Direction direction,
                                  const std::function<bool(StopIndex)>& test) const;
    /// The first line, from `line` on, on which a statement of that file starts. An empty path stands for the
    /// shader's own file. This is where a breakpoint on `line` takes effect.
    std::optional<int> statement_line(const Path& file, int line) const;
    bool is_on_line(StopIndex stop, const Path& file, int line) const;

    /// The function of a stop, and then each caller as far as main().
    std::vector<StackFrame> call_stack(StopIndex stop) const;

    /// The stop of the statement that a step belongs to. A parameter's value belongs to the caller's
    /// statement, and the shader's inputs belong to the first stop.
    StopIndex stop_of(std::size_t step) const { return stops_of_steps_[step]; }
    std::size_t call_of(std::size_t step) const { return calls_of_steps_[step]; }
    /// The steps of the listed values that a stop's own statement gives, to show beside it.
    std::vector<std::size_t> results_of(StopIndex stop) const;

    /// The steps that reach a site, in order.
    const std::vector<std::uint32_t>& steps_at(Index site) const { return steps_by_site_[site]; }
    /// The last step before `before` that reaches a site.
    std::optional<std::size_t> last_step_at(Index site, std::size_t before) const;
    /// The steps that write a part of a variable, and say which, in order.
    const std::vector<std::uint32_t>& writes_to(Index variable) const {
        return writes_by_variable_[variable];
    }

private:
    Index find_call_site(Index function, StopIndex stop) const;

    const Trace* trace_;
    std::vector<Stop> stops_;
    std::vector<Call> calls_;
    std::vector<std::uint32_t> stops_of_steps_, calls_of_steps_;
    std::vector<std::vector<std::uint32_t>> steps_by_site_, writes_by_variable_;
};

} // namespace glibview::glsl
