#pragma once

#include "glsl/lower/revision.hpp"

// Each pass reads a core vertex or fragment shader, and adds edits. es.cpp runs them in this order.
namespace glibview::glsl::es {

struct Job {
    const Shader& shader;
    const Variant& variant;
    Edits& edits;
};

void lower_varyings(const Job& context);
void lower_outputs(const Job& context);
void lower_expressions(const Job& context);
void lower_declarations(const Job& context);

/// Makes a core vertex shader that evaluates the uniforms' initialisers, which OpenGL ES doesn't allow.
/// Returns nothing if there are none.
std::optional<UniformInitialisers> find_initialisers(const Shader& shader, RewrittenShader text);

} // namespace glibview::glsl::es
