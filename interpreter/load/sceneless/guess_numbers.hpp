#pragma once

#include "glsl/semantics/program.hpp"

namespace glibview::load {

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
