#pragma once

#include "glsl/semantics/shader.hpp"

#include <functional>

namespace glibview::glsl {

/// The value of a scalar uniform, by its name, or nothing if it isn't known.
using UniformValues = std::function<std::optional<double>(std::string_view name)>;

/// Constant folding: finds the number that an expression always has. It follows a variable that nothing but
/// its initialiser writes, whether or not that is declared `const`.
class ConstantFolder {
public:
    /// `shader` must outlive this object. Without `uniforms`, no uniform has a known value.
    explicit ConstantFolder(const Shader& shader, UniformValues uniforms = {});

    /// The value of a scalar.
    std::optional<double> number_of(Index expression) const;
    /// The value of a scalar, or of every component of a vector such as `vec3(2.)`.
    std::optional<double> component_of(Index expression) const;

private:
    std::optional<double> evaluate(Index expression, int& steps_left) const;

    const Shader& shader_;
    UniformValues uniforms_;
    std::vector<bool> is_assigned_; ///< For each variable, whether anything but its initialiser writes it.
};

/// The number as a scalar of `type` holds it. There is none for other types, or if it would wrap round.
std::optional<double> held_as(const Type& type, std::optional<double> number);

} // namespace glibview::glsl
