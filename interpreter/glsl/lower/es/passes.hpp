#pragma once

#include "glsl/lower/revision.hpp"

// Each reads a core vertex or fragment shader, and adds edits. es.cpp runs them in this order.
namespace glibview::glsl::es {

struct Job {
    const Shader& shader;
    const Variant& variant;
    Edits& edits;
};

void lower_declarations(const Job& job);
void lower_varyings(const Job& job);
void lower_outputs(const Job& job);
void lower_expressions(const Job& job);

/// A core vertex shader that works out the uniforms' initialisers, which ES doesn't have; if there are any.
std::optional<UniformInitialisers> find_initialisers(const Shader& shader, RewrittenShader text);

} // namespace glibview::glsl::es
