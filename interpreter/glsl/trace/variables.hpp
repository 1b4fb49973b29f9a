#pragma once

#include "glsl/trace/timeline.hpp"

// The variables of a run, as they were at a stop. Each is rebuilt from the writes that came before.
namespace glibview::glsl {

/// A variable, or a member or element of one.
struct VariableValue {
    std::string name; ///< "ray", "origin" or "[2]".
    std::string path; ///< The name from the variable on, such as "rays[2].origin".
    /// The step that gave a scalar, a vector or a matrix its value. The trace has its type and its numbers.
    std::optional<std::size_t> step;
    /// The members or elements that have a value. Of a large array that is given as a whole, only the start
    /// is known. With no step and no parts, the variable has no value yet.
    std::vector<VariableValue> parts;
};

struct ScopedVariable {
    TracedVariable::Kind kind = TracedVariable::Kind::local;
    std::string type_name;
    VariableValue value;
};

/// The variables that are in scope at a stop: parameters, locals, inputs, outputs, globals and uniforms, in
/// that order. For a caller's variables, give the stop of its StackFrame as `frame`.
std::vector<ScopedVariable> variables_at(const Timeline& timeline, StopIndex stop,
                                         std::optional<StopIndex> frame = {});

/// Finds a variable or a part by its path, such as "rays[2].origin". The result points into `variables`.
const VariableValue* find_variable(std::span<const ScopedVariable> variables, std::string_view path);

/// "0.5", "{origin = (0, 0, 3), t = 1}", "{1, 2, 3}" or "no value yet". A long one ends in "...".
std::string variable_text(const Trace& trace, const VariableValue& value, int digits);

/// The part that a step writes, with the values of its indices: "[3].origin".
std::string written_path(const Timeline& timeline, std::size_t step);

/// For each part of a variable whose path starts with `path`, its last write before a step, within the
/// variable's present life.
std::map<std::string, std::size_t> last_writes(const Timeline& timeline, Index variable,
                                               std::string_view path, std::size_t before);

} // namespace glibview::glsl
