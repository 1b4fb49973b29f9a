#pragma once

#include "glsl/semantics/program.hpp"
#include "scene/parameter.hpp"

namespace glibview::load {

/// True if the shaders take a light's direction to point towards the light, as in `dot(normal, direction)`.
/// False if it points away, as in `dot(normal, -direction)`. Unset if no dot product or reflection uses it.
std::optional<bool> points_to_light(const glsl::ShaderProgram& shaders, const glsl::Uniform& direction);

/// A slider, a checkbox or a colour that starts at `value`, written as in a Program command. A slider's range
/// is guessed from the name. Returns nothing if no control suits the value.
std::optional<std::string> control_for(std::string_view name, const glsl::Type& type,
                                       const scene::Value& value);

/// Gives uniforms values that show something, from their names and types. Use one for a whole program, so
/// that its colours differ, and so do its lights.
class NumberGuesser {
public:
    /// Guesses a value, written as in a Program command: "<0 0.2 1>". Returns nothing for a sampler or an
    /// unknown type.
    std::optional<std::string> guess(const glsl::ShaderProgram& shaders, const glsl::Uniform& uniform);

private:
    std::size_t colors_ = 0;
    std::size_t lights_ = 0;
};

} // namespace glibview::load
