#pragma once

#include "dap/expression.hpp"
#include "glsl/trace/stepper.hpp"

namespace glibview::dap {

struct Breakpoint {
    int id = 0;
    Path file;
    int line = 1;
    /// It is unset if there is no condition. A breakpoint whose condition has a mistake is never hit.
    std::optional<Result<Expression>> condition;
};

/// The one spelling of a file's path, by which files are compared and reported.
Path canonical_path(const Path& file);

/// The line on which a breakpoint takes effect in any of the invocations: its own, or the next that has a
/// statement.
std::optional<int> effective_line(const glsl::Stepper& stepper, const Breakpoint& breakpoint);

/// Runs to breakpoints. The invocations count as one long run, from the first vertex to the fragment.
class BreakpointSearch {
public:
    /// Both arguments must outlive this object.
    BreakpointSearch(glsl::Stepper& stepper, std::span<const Breakpoint> breakpoints);

    /// Goes to the next hit in that direction, and returns its breakpoint. If there is none, this goes to
    /// that end of the present invocation, and returns null.
    const Breakpoint* run(glsl::Direction direction);
    /// Goes to the first hit of all. If there is none, this goes to the start of the first invocation.
    const Breakpoint* run_from_start();

    /// A sentence for each breakpoint that was reached, but whose condition could never be calculated.
    std::vector<std::string> failures() const;

private:
    void choose_invocation(std::size_t invocation);
    bool is_hit(glsl::StopIndex stop);
    bool holds(const Breakpoint& breakpoint, glsl::StopIndex stop);
    bool run_through(std::span<const std::size_t> invocations, glsl::Direction direction);

    struct PlacedBreakpoint {
        const Breakpoint* breakpoint = nullptr;
        Path file; ///< As the trace spells it.
        int line = 0;
    };

    glsl::Stepper& stepper_;
    std::span<const Breakpoint> breakpoints_;
    std::vector<std::size_t> pipeline_order_;
    const glsl::Timeline* timeline_ = nullptr; ///< The invocation that is being searched.
    std::vector<PlacedBreakpoint> placed_;     ///< The breakpoints that are in that invocation's shader.
    const Breakpoint* hit_ = nullptr;
    std::map<int, std::string> failures_; ///< By id. The text is empty once the condition has had a value.
};

} // namespace glibview::dap
