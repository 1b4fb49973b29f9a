#pragma once

#include "glsl/semantics/shader.hpp"
#include "glsl/trace/trace.hpp"

#include <glm/glm.hpp>

#include <functional>

namespace glibview::glsl {

inline constexpr int end_of_run = std::numeric_limits<int>::max();

/// One value that an expression had.
struct TraceEvent {
    int step_index = 0;
    Index expression = none;
    /// The value, padded with zeros. A matrix gives the sum of its elements' magnitudes, four times.
    glm::vec4 value{0};
};

/// The values of the expressions that were recorded in one invocation, beside the shader that they belong to.
/// Each query finds the last matching event before a step.
struct InvocationTrace {
    std::shared_ptr<const Shader> shader;
    std::vector<Index> recorded;    ///< The expressions that were recorded, in increasing order.
    std::vector<TraceEvent> events; ///< In the order in which they happened.
    Index discard = none;           ///< The `discard` statement that ended the run, if one did.
    /// Returns the invocations of the stage before that produced this one's inputs. They are recorded only if
    /// a search gets that far.
    std::function<std::vector<InvocationTrace>()> upstream_invocations;

    std::optional<TraceEvent> value_of(Index expression, int before = end_of_run) const;
    /// An assignment, an initialiser or an argument that gave the variable a value.
    std::optional<TraceEvent> write_to(Index variable, int before = end_of_run) const;
    std::optional<TraceEvent> result_of(Index function, int before = end_of_run) const;

    bool is_recorded(Index expression) const;
    /// The last expression in the text that gives the variable a value and was not recorded, or none.
    Index unrecorded_write_to(Index variable) const;
};

/// Takes the events from a trace of `operand` sites.
void add_events(const Trace& trace, InvocationTrace& invocation);

} // namespace glibview::glsl
