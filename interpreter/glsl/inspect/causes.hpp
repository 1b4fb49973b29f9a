#pragma once

#include "glsl/inspect/origin.hpp"

// The words for where a search for an origin has ended.
namespace glibview::glsl {

/// As the user wrote it, unless that is long.
std::string quoted_code(const Shader& shader, const Expression& expression);

/// "0.25" or "(0, 0, 0)".
std::string seen_text(const Type& type, glm::vec4 value);

/// An operation that made a bad value from sound ones. `operands` has nothing for one that wasn't seen.
Origin origin_in_operation(const Shader& shader, const Event& result,
                           std::span<const std::optional<Event>> operands);

/// A variable that nothing in this run has written.
Origin origin_in_variable(const Shader& shader, const Event& read);

/// For a variable that is read with the constant that it was given at `start`: why the line that should have
/// changed it didn't. Empty if there is no such line.
std::string why_unchanged(const Witness& run, const Expression& read, const Location& start);

} // namespace glibview::glsl
