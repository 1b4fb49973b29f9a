#pragma once

#include "glsl/trace/bookmark.hpp"
#include "glsl/trace/provenance.hpp"

// A debugger with no toolkit and no OpenGL, which the window, the page and an editor can all show. It has a
// place in a recorded run, and moves that place:
//
//     Stepper stepper(trace);                                  // the answer to engine::TracePixel
//     stepper.step(StepKind::over, Direction::forwards);
//     stepper.timeline().call_stack(stepper.stop());           // timeline.hpp
//     variables_at(stepper.timeline(), stepper.stop());        // variables.hpp
//     loop_table(stepper.timeline(), stepper.stop());          // loop_table.hpp
//     stepper.go_to(stepper.provenance().writers_of(value)[0]); // provenance.hpp
//     stepper.replace_trace(after_a_slider_moved);             // bookmark.hpp
namespace glibview::glsl {

class Stepper {
public:
    /// Starts at the first statement of the first invocation. The trace must have an invocation.
    explicit Stepper(PipelineTrace trace);

    const PipelineTrace& trace() const { return *trace_; }
    std::size_t invocation() const { return invocation_; }
    StopIndex stop() const { return stop_; }
    const Timeline& timeline() const { return timelines_[invocation_]; }
    const Timeline& timeline(std::size_t invocation) const { return timelines_[invocation]; }
    /// The result is valid until the trace is replaced.
    Provenance provenance() const { return {*trace_, timelines_}; }

    void step(StepKind kind, Direction direction);
    /// Runs to the nearest stop that passes a test. If there is none, it runs to that end of the timeline,
    /// and returns false.
    bool run_until(Direction direction, const std::function<bool(StopIndex)>& test);
    /// Goes to the next time that a line is reached, or the first line after it that has a statement. If it
    /// isn't reached again, this goes to the last time. Returns false, and stays, if it is never reached.
    bool run_to_line(const Path& file, int line);
    /// A number past the last stop stands for the last.
    void go_to(std::size_t invocation, StopIndex stop);
    /// Goes to the statement that gives a value.
    void go_to(ValueRef value);

    /// Takes a new trace of the same pixel, and keeps the place. A place that the new run lacks is remembered
    /// until the user moves, so it is found again when the slider comes back.
    void replace_trace(PipelineTrace trace);

private:
    struct Place {
        scene::Stage stage = scene::Stage::fragment;
        std::size_t invocations_before = 0; ///< The earlier invocations of the same stage.
        Bookmark bookmark;
    };

    void take(PipelineTrace trace);
    std::vector<std::size_t> invocations_of(scene::Stage stage) const;

    std::shared_ptr<const PipelineTrace> trace_; ///< The timelines point into it, so it never moves.
    std::vector<Timeline> timelines_;
    std::size_t invocation_ = 0;
    StopIndex stop_ = 0;
    std::optional<Place> wanted_; ///< Where the user was, in the trace in which they last moved.
};

} // namespace glibview::glsl
