#pragma once

#include "glsl/lower/edits.hpp"

#include <glm/glm.hpp>

// A shader that can be asked what it last did before some moment of one run. It is run again for each
// question, so a value can be followed back through loops and calls with no record of them all.
namespace glibview::glsl {

/// The value of `choice_uniform`. `before_uniform` is the moment.
struct Question {
    int key = 0;

    static Question value_of(Index expression);
    /// Passing an argument writes the parameter.
    static Question write_to(Index variable);
    static Question result_of(Index function);
    static Question discard();
};

constexpr int end_of_run = std::numeric_limits<int>::max();

struct Event {
    int moment = 0;
    Index site = none;  ///< The expression that gave the value; or a `discard` statement.
    glm::vec4 value{0}; ///< Padded with zeros. Of a matrix, the sum of its numbers' sizes, four times.
};

/// From what the shader told. Nothing if no such thing had happened.
std::optional<Event> read_event(std::span<const std::uint32_t> told);

/// An Instrumentation's `edit`.
void keep_history(const Shader& shader, Edits& edits);

} // namespace glibview::glsl
