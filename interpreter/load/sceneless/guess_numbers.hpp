#pragma once

#include "glsl/semantics/program.hpp"

namespace glibview {

/// Gives uniforms values that show something, from their names and types. Use one for a whole program, so
/// that its colours differ, and so do its lights.
class NumberGuesser {
public:
    /// As a Program command writes it: "<0 0.2 1>". Nothing for a sampler, or a type that is not known.
    std::optional<std::string> guess(const glsl::Program& shaders, const glsl::Uniform& uniform);

private:
    std::size_t colors_ = 0;
    std::size_t lights_ = 0;
};

} // namespace glibview
