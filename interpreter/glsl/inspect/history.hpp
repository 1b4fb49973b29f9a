#pragma once

#include "glsl/lower/edits.hpp"

#include <glm/glm.hpp>

// Instrumentation that answers one query about an invocation: what last happened to this value before a given
// step? The shader is run again for each query, so a value can be followed back through loops and calls
// without recording every step.
namespace glibview::glsl {

/// What to look for. `key` is the value of `selector_uniform`, and `before_uniform` holds the step index.
struct TraceQuery {
    int key = 0;

    static TraceQuery value_of(Index expression);
    /// Passing an argument writes the parameter.
    static TraceQuery write_to(Index variable);
    static TraceQuery result_of(Index function);
    static TraceQuery discard();
};

constexpr int end_of_run = std::numeric_limits<int>::max();

struct TraceEvent {
    int step_index = 0;
    Index site = none; ///< The expression that gave the value; or a `discard` statement.
    /// The value, padded with zeros. A matrix gives the sum of its elements' magnitudes, four times.
    glm::vec4 value{0};
};

/// Decodes the shader's debug output. Returns nothing if no such event had happened.
std::optional<TraceEvent> read_trace_event(std::span<const std::uint32_t> words);

/// Adds the code that answers queries. Use it as the `edit` of an Instrumentation.
void instrument_history(const Shader& shader, TokenEdits& edits);

} // namespace glibview::glsl
