#include "dap/breakpoints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace glibview::dap {
namespace {

/// The path by which a trace knows a file. An included file's may have ".." in it.
std::optional<Path> path_in_trace(const glsl::Timeline& timeline, const Path& file) {
    Source last;
    for (const glsl::Site& site : timeline.trace().table.sites) {
        if (!site.where.file || site.where.file == last)
            continue;
        last = site.where.file;
        if (canonical_path(last->path()) == file)
            return last->path();
    }
    return std::nullopt;
}

} // namespace

Path canonical_path(const Path& file) {
    return file.lexically_normal().relative_path();
}

std::optional<int> effective_line(const glsl::Stepper& stepper, const Breakpoint& breakpoint) {
    for (std::size_t i = 0; i < stepper.trace().invocations.size(); ++i) {
        if (const std::optional<Path> file = path_in_trace(stepper.timeline(i), breakpoint.file))
            return stepper.timeline(i).statement_line(*file, breakpoint.line);
    }
    return std::nullopt;
}

BreakpointSearch::BreakpointSearch(glsl::Stepper& stepper, std::span<const Breakpoint> breakpoints)
    : stepper_(stepper), breakpoints_(breakpoints), pipeline_order_(stepper.trace().invocations.size()) {
    std::iota(pipeline_order_.begin(), pipeline_order_.end(), 0);
    std::ranges::stable_sort(pipeline_order_, {},
                             [&](std::size_t i) { return stepper.timeline(i).trace().table.stage; });
}

void BreakpointSearch::choose_invocation(std::size_t invocation) {
    timeline_ = &stepper_.timeline(invocation);
    placed_.clear();
    for (const Breakpoint& breakpoint : breakpoints_) {
        if (const std::optional<Path> file = path_in_trace(*timeline_, breakpoint.file))
            placed_.push_back(
                {&breakpoint, *file, timeline_->statement_line(*file, breakpoint.line).value_or(0)});
    }
}

bool BreakpointSearch::holds(const Breakpoint& breakpoint, glsl::StopIndex stop) {
    if (!breakpoint.condition || !*breakpoint.condition)
        return !breakpoint.condition;
    const std::vector<glsl::ScopedVariable> variables = glsl::variables_at(*timeline_, stop);
    const Result<Value> value = evaluate(**breakpoint.condition, timeline_->trace(), variables);
    if (value && is_scalar(value->type)) {
        failures_[breakpoint.id].clear();
        return value->numbers[0] != 0;
    }
    // A loop's line is also reached before its counter exists, so one failure alone is no mistake.
    failures_.try_emplace(breakpoint.id, fmt::format("The condition on line {} of {} was passed over: {}.",
                                                     breakpoint.line, to_utf8(breakpoint.file.filename()),
                                                     value ? "it must be true or false" : value.error()));
    return false;
}

bool BreakpointSearch::is_hit(glsl::StopIndex stop) {
    const auto found = std::ranges::find_if(placed_, [&](const PlacedBreakpoint& placed) {
        return timeline_->is_on_line(stop, placed.file, placed.line) && holds(*placed.breakpoint, stop);
    });
    hit_ = found == placed_.end() ? nullptr : found->breakpoint;
    return hit_ != nullptr;
}

bool BreakpointSearch::run_through(std::span<const std::size_t> invocations, glsl::Direction direction) {
    for (const std::size_t invocation : invocations) {
        choose_invocation(invocation);
        const glsl::StopIndex start =
            direction == glsl::Direction::forwards ? 0 : timeline_->stops().size() - 1;
        const auto test = [this](glsl::StopIndex stop) { return is_hit(stop); };
        if (const auto found = is_hit(start) ? start : timeline_->find(start, direction, test)) {
            stepper_.go_to(invocation, *found);
            return true;
        }
    }
    return false;
}

const Breakpoint* BreakpointSearch::run(glsl::Direction direction) {
    choose_invocation(stepper_.invocation());
    if (stepper_.run_until(direction, [this](glsl::StopIndex stop) { return is_hit(stop); }))
        return hit_;
    std::vector<std::size_t> ahead = pipeline_order_;
    if (direction == glsl::Direction::backwards)
        std::ranges::reverse(ahead);
    ahead.erase(ahead.begin(), std::ranges::find(ahead, stepper_.invocation()) + 1);
    return run_through(ahead, direction) ? hit_ : nullptr;
}

const Breakpoint* BreakpointSearch::run_from_start() {
    stepper_.go_to(0, 0);
    return run_through(pipeline_order_, glsl::Direction::forwards) ? hit_ : nullptr;
}

std::vector<std::string> BreakpointSearch::failures() const {
    std::vector<std::string> sentences;
    for (const auto& [id, sentence] : failures_) {
        if (!sentence.empty())
            sentences.push_back(sentence);
    }
    return sentences;
}

} // namespace glibview::dap
