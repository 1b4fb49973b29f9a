#pragma once

#include "glsl/semantics/shader.hpp"

namespace glibview::glsl {

/// What a fragment shader draws to which target.
struct FragmentOutputs {
    struct Placed {
        Index variable;
        int location;
    };

    const Variable* built_in = nullptr; ///< gl_FragData or gl_FragColor, if one is written.
    std::vector<Placed> placed;         ///< The user's outputs, unless it is.
    std::vector<Index> superfluous;     ///< The user's outputs, if it is.
    std::vector<Index> meant_as_inputs; ///< Only read, and named as the stage before names an output.
    Index first = none;                 ///< The floats that are drawn to the first target, or their array.
};

FragmentOutputs fragment_outputs(const Shader& fragment);

/// A variable whose colour is written and whose alpha never is.
struct UnsetAlpha {
    const Shader* shader;
    const Variable* variable;
    Index token; ///< Its first write.
};

/// Where the alpha of the output `color` is lost, if every value that it gets has an alpha that nothing set.
std::optional<UnsetAlpha> find_unset_alpha(const Shader& fragment, Index color);

} // namespace glibview::glsl
