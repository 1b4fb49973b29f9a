#pragma once

#include "render/gpu_scene.hpp"

namespace glibview {

/// Puts `program` in use, with its uniforms and textures as they are for one draw.
void use_program(const GpuScene& gpu, const BoundProgram& program, const DrawInputs& inputs);

} // namespace glibview
