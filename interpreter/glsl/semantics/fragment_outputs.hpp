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
    std::vector<Placed> placed;         ///< The user's outputs, if no built-in output is written.
    std::vector<Index> superfluous;     ///< The user's outputs, if a built-in output is written.
    /// Outputs that are only read, and have the name of an output of the stage before.
    std::vector<Index> meant_as_inputs;
    /// The float output that is drawn to the first target, or the array that holds it.
    Index first = none;
};

FragmentOutputs fragment_outputs(const Shader& fragment);

} // namespace glibview::glsl
