#pragma once

#include "debug/invocation.hpp"
#include "glsl/trace/invocation_trace.hpp"

// Gets the trace or the listing of an invocation from the driver.
namespace glibview::debug {

/// Records every step, as far as limits::traced_values.
Result<glsl::Trace> record_trace(Invocation& invocation);

struct Recording {
    glsl::AnnotatedSource listing;
    std::optional<glsl::Trace> trace;
};

/// Records the listing, which takes the same time for each site however long the run is; and the trace too,
/// if it is wanted.
Result<Recording> record_listing(Invocation& invocation, bool wants_trace);

/// Records the expressions that a focus chooses. Of a run with more than `most_events`, the middle is left
/// out. The trace has no events if the invocation can't be recorded.
glsl::InvocationTrace record_operands(Invocation& invocation, FocusedStage& focused, int most_events);

} // namespace glibview::debug
