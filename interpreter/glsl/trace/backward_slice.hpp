#pragma once

#include "glsl/trace/origin.hpp"

// Dynamic backward slicing: finds the earlier write that a read of a variable got its value from.
namespace glibview::glsl {

/// Some components of a variable.
struct VariableSlice {
    Index variable = none;
    /// The member or element that holds the components, or null for any.
    const Expression* access = nullptr;
    ComponentMask components = xyzw_components;
};

/// Some components of an expression's value, at one step.
struct SliceStep {
    TraceEvent event;
    ComponentMask components = xyzw_components;
};

ComponentMask components_of(const Type& type);

/// Maps components of a swizzle, or of a vector's element, to components of its operand.
ComponentMask operand_components(const Shader& shader, const Expression& selection, ComponentMask components);

/// The slice of a variable that `components` of an access refer to.
VariableSlice slice_of(const Shader& shader, const Expression& access, ComponentMask components);

/// Finds the last write to any of the slice's components before a step, among the writes that satisfy `fits`.
/// The write may be through an `out` parameter.
std::optional<SliceStep> find_write(const InvocationTrace& invocation, const VariableSlice& slice, int before,
                                    const std::function<bool(const SliceStep&)>& fits);

/// The invocations of the stage before, each with the slice of its output that feeds a slice of an input. The
/// list is empty if the slice is of anything else.
std::vector<std::pair<InvocationTrace, VariableSlice>> upstream_slices(const InvocationTrace& invocation,
                                                                       const VariableSlice& input);

} // namespace glibview::glsl
