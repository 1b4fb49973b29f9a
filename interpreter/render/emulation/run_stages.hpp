#pragma once

#include "geometry/assembly.hpp"
#include "render/emulation/words.hpp"
#include "render/gpu_scene.hpp"

namespace glibview {

/// What a stage has made: a record for each vertex, and primitives of those.
struct Recorded {
    Words records;
    Assembly assembly;
};

/// Runs the stages that glsl/lower/emulation.hpp describes on `primitives` of the draw's mesh. Then it puts
/// the relay in use, ready to draw the result. Fails if a loop doesn't end, or if there is too much.
Result<Recorded> run_emulated_stages(const GpuScene& gpu, std::size_t draw, const BoundProgram& program,
                                     const DrawInputs& inputs, Assembly primitives);

} // namespace glibview
