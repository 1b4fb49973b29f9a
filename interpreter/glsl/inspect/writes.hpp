#pragma once

#include "glsl/inspect/origin.hpp"

// Which earlier write a read of a variable has its value from.
namespace glibview::glsl {

/// Some numbers of a variable.
struct Portion {
    Index variable = none;
    const Expression* access = nullptr; ///< The member or element that holds them. Null for any.
    Components components = all_four;
};

/// Some numbers of an expression's value, at one moment.
struct Lead {
    Event event;
    Components components = all_four;
};

Components components_of(const Type& type);

/// What `components` of a swizzle, or of an element of a vector, are of its operand.
Components components_behind(const Shader& shader, const Expression& selection, Components components);

/// The numbers that `components` of an access stand for.
Portion portion_of(const Shader& shader, const Expression& access, Components components);

/// The last write to any of them before a moment, of those that `fits`. It may be made through an `out`
/// parameter.
std::optional<Lead> find_write(const Witness& run, const Portion& portion, int before,
                               const std::function<bool(const Lead&)>& fits);

/// What an input is, among the outputs of the stage before.
std::optional<Portion> portion_feeding(const Shader& shader, const Portion& input);

} // namespace glibview::glsl
