#pragma once

#include "glsl/flow/geometry.hpp"
#include "load/loaded_scene.hpp"

namespace glibview::load {

/// What the scene tells the data-flow analysis about some shaders: what their uniforms mean, and how the
/// shapes that they draw are placed. Several Programs may share the shaders.
glsl::flow::SceneFacts scene_facts(const LoadedScene& loaded, const glsl::ShaderProgram& shaders);

} // namespace glibview::load
