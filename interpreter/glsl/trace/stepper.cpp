#include "glsl/trace/stepper.hpp"

#include <algorithm>

namespace glibview::glsl {

Stepper::Stepper(PipelineTrace trace) {
    take(std::move(trace));
}

void Stepper::take(PipelineTrace trace) {
    timelines_.clear();
    trace_ = std::make_shared<const PipelineTrace>(std::move(trace));
    for (const TracedInvocation& traced : trace_->invocations)
        timelines_.emplace_back(traced.trace);
}

std::vector<std::size_t> Stepper::invocations_of(scene::Stage stage) const {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < trace_->invocations.size(); ++i) {
        if (trace_->invocations[i].trace.table.stage == stage)
            found.push_back(i);
    }
    return found;
}

void Stepper::step(StepKind kind, Direction direction) {
    go_to(invocation_, timeline().step(stop_, kind, direction));
}

bool Stepper::run_until(Direction direction, const std::function<bool(StopIndex)>& test) {
    const std::optional<StopIndex> found = timeline().find(stop_, direction, test);
    go_to(invocation_, found.value_or(direction == Direction::forwards ? timeline().stops().size() : 0));
    return found.has_value();
}

bool Stepper::run_to_line(const Path& file, int line) {
    const int with_statement = timeline().statement_line(file, line).value_or(0);
    const auto is_there = [&](StopIndex stop) { return timeline().is_on_line(stop, file, with_statement); };
    std::optional<StopIndex> found = timeline().find(stop_, Direction::forwards, is_there);
    if (!found)
        found = timeline().find(stop_ + 1, Direction::backwards, is_there);
    if (found)
        go_to(invocation_, *found);
    return found.has_value();
}

void Stepper::go_to(std::size_t invocation, StopIndex stop) {
    invocation_ = std::min(invocation, timelines_.size() - 1);
    stop_ = std::min(stop, timeline().stops().size() - 1);
    wanted_.reset();
}

void Stepper::go_to(ValueRef value) {
    go_to(value.invocation, timelines_[value.invocation].stop_of(value.step));
}

void Stepper::replace_trace(PipelineTrace trace) {
    if (!wanted_) {
        const scene::Stage stage = timeline().trace().table.stage;
        const std::vector<std::size_t> peers = invocations_of(stage);
        wanted_ = {stage, static_cast<std::size_t>(std::ranges::find(peers, invocation_) - peers.begin()),
                   bookmark_of(timeline(), stop_)};
    }
    const Place place = *wanted_;
    take(std::move(trace));
    const std::vector<std::size_t> peers = invocations_of(place.stage);
    invocation_ = peers.empty() ? 0 : peers[std::min(place.invocations_before, peers.size() - 1)];
    stop_ = peers.empty() ? 0 : find_bookmark(timeline(), place.bookmark);
}

} // namespace glibview::glsl
