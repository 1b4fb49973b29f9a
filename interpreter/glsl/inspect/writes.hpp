#pragma once

#include "glsl/inspect/origin.hpp"

// Dynamic backward slicing: finds the earlier write that a read of a variable got its value from.
namespace glibview::glsl {

/// Some components of a variable.
struct Portion {
    Index variable = none;
    /// The member or element that holds the components, or null for any.
    const Expression* access = nullptr;
    Components components = all_four;
};

/// Some components of an expression's value, at one step.
struct Lead {
    Event event;
    Components components = all_four;
};

Components components_of(const Type& type);

/// Maps components of a swizzle, or of a vector's element, to components of its operand.
Components components_behind(const Shader& shader, const Expression& selection, Components components);

/// The slice of a variable that `components` of an access refer to.
Portion portion_of(const Shader& shader, const Expression& access, Components components);

/// Finds the last write to any of the slice's components before a step, among the writes that satisfy `fits`.
/// The write may be through an `out` parameter.
std::optional<Lead> find_write(const Witness& invocation, const Portion& slice, int before,
                               const std::function<bool(const Lead&)>& fits);

/// The slice of the previous stage's output that feeds a slice of an input.
std::optional<Portion> portion_feeding(const Shader& shader, const Portion& input);

} // namespace glibview::glsl
