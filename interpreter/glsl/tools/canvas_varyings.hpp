#pragma once

#include "glsl/semantics/hosts.hpp"

namespace glibview::glsl {

/// glslCanvas, glslViewer and KodeLife have a stock vertex shader, which passes on v_texcoord, v_position,
/// v_normal and v_color, alone or in a block. Returns the code that makes glibview's own vertex shader pass
/// on those that `fragment` declares, or nothing if it declares none.
std::optional<HostCode> canvas_varying_code(const Shader& fragment);

} // namespace glibview::glsl
