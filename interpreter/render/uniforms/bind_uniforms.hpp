#pragma once

#include "render/gpu_scene.hpp"

namespace glibview::render {

/// Puts `program` in use, with its uniforms and textures as they are for one draw.
void use_program(const GpuScene& gpu, const BoundProgram& program, const DrawInputs& inputs);

/// Undoes what use_program() did for shadow samplers, so that those units can be used for anything.
void unbind_compare_samplers(const GpuScene& gpu);

} // namespace glibview::render
