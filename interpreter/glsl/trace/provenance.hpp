#pragma once

#include "glsl/trace/timeline.hpp"

// Answers "where did this come from?" for any value of a trace.
namespace glibview::glsl {

/// A value: one step of one of a PipelineTrace's invocations.
struct ValueRef {
    std::size_t invocation = 0;
    std::size_t step = 0;

    bool operator==(const ValueRef&) const = default;
};

/// One of the values that another was computed from.
struct ValueSource {
    std::string name; ///< Such as "t", "taps[3]" or "map(p)".
    ValueRef value;
};

class Provenance {
public:
    /// There must be one timeline for each invocation. Both arguments must outlive this object.
    Provenance(const PipelineTrace& trace, std::span<const Timeline> timelines)
        : trace_(trace), timelines_(timelines) {}

    /// The steps that really wrote a value, past those that only handed it on. A parameter leads to the
    /// caller's variable, an `out` argument into the function, and an input into the stage before. An input
    /// that is interpolated has one writer at each corner. Any other value is its own writer.
    std::vector<ValueRef> writers_of(ValueRef value) const;

    /// What a value was computed from: the variables that its statement read, and the results of the
    /// functions that it called. Asking again about one of those goes one step further back.
    std::vector<ValueSource> sources_of(ValueRef value) const;

private:
    std::vector<ValueSource> handed_on_from(ValueRef value) const;
    std::vector<ValueSource> upstream_writes(ValueRef input) const;
    std::vector<ValueSource> resolve(const Dependencies& dependencies, ValueRef before) const;
    const Dependencies* argument_of(ValueRef parameter) const;
    const Call* call_at(std::size_t invocation, Index site, std::size_t before) const;

    const PipelineTrace& trace_;
    std::span<const Timeline> timelines_;
};

} // namespace glibview::glsl
