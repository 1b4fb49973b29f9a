#pragma once

#include "glsl/trace/origin.hpp"

// The messages that describe where a bad value came from.
namespace glibview::glsl {

/// An expression in quotes, as the user wrote it, or "this" if it is long.
std::string quoted_code(const Shader& shader, const Expression& expression);

/// A traced value as text, such as "0.25" or "(0, 0, 0)".
std::string traced_value_text(const Type& type, glm::vec4 value);

/// Describes an operation that made a bad value from good operands. An operand that wasn't traced is empty.
ValueOrigin origin_in_operation(const Shader& shader, const TraceEvent& result,
                                std::span<const std::optional<TraceEvent>> operands);

/// Describes the read of a variable that nothing in this invocation has written.
ValueOrigin origin_in_variable(const Shader& shader, const TraceEvent& read);

/// Says why a variable still has the constant that it was given at `start`, when some line should have
/// changed it. The text is empty if there is no such line.
std::string why_unchanged(const InvocationTrace& invocation, const Expression& read, const Location& start);

} // namespace glibview::glsl
