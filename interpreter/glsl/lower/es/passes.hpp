#pragma once

#include "glsl/lower/reparse.hpp"

// Each pass reads a core vertex or fragment shader, and adds edits. es.cpp runs them in this order.
namespace glibview::glsl::es {

struct EsContext {
    const Shader& shader;
    const ShaderVariant& variant;
    TokenEdits& edits;
};

void lower_varyings(const EsContext& context);
void lower_outputs(const EsContext& context);
void lower_expressions(const EsContext& context);
void lower_declarations(const EsContext& context);

/// Makes a core vertex shader that evaluates the uniforms' initialisers, which OpenGL ES doesn't allow.
/// Returns nothing if there are none.
std::optional<UniformInitialisers> find_initialisers(const Shader& shader, RewrittenShader text);

} // namespace glibview::glsl::es
