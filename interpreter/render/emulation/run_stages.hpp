#pragma once

#include "geometry/tessellator.hpp"
#include "render/emulation/words.hpp"
#include "render/gpu_scene.hpp"

// Runs the vertex, tessellation and geometry stages one at a time, with transform feedback. WebGL needs this
// because it has only vertex and fragment shaders, and debug/ uses it to see each stage's output.
// glsl/lower/emulation.hpp describes the shaders.
namespace glibview {

/// Names one invocation of a stage. In the vertex stage, x is the vertex's number. In the others, x is the
/// input primitive or patch, and glsl/lower/emulation.hpp gives the rest.
using Job = glm::vec4;

/// The output of one stage: a record for each vertex, and the primitives that those vertices form.
struct StageRun {
    Stage stage = Stage::vertex;
    Words records;
    int texels = 0;
    Assembly made;
    std::vector<Job> jobs; ///< One for each record. Empty for the vertex stage.

    // Only the geometry stage sets these three.
    std::size_t longest_strip = 0;
    std::size_t most_strips = 0;
    std::size_t most_emitted = 0;

    Job job(std::size_t record) const { return stage == Stage::vertex ? Job(record, 0, 0, 0) : jobs[record]; }
};

/// The tessellation levels of each patch that the stage before the tessellator made.
std::vector<TessellationLevels> levels_from(const StageRun& patches);

/// Names a whole invocation of the geometry stage, on a primitive that the stage before made.
Job geometry_job(const StageRun& earlier, std::size_t primitive, int invocation);

/// Runs each of the program's recorders in order, on `primitives` of the draw's mesh. Fails if a loop doesn't
/// end, or a stage makes too many vertices.
Result<std::vector<StageRun>> record_stages(const GpuScene& gpu, std::size_t draw,
                                            const BoundProgram& program, const DrawInputs& inputs,
                                            Assembly primitives);

/// Puts the relay in use, ready to draw what the last stage made.
void use_relay(const GpuScene& gpu, const BoundProgram& program, const DrawInputs& inputs,
               const StageRun& last);

/// Runs some invocations of one stage again with an instrumented shader, and returns their debug output.
/// `earlier` is null for the vertex stage, whose invocations must be consecutive.
std::vector<std::uint32_t> ask_stage(const GpuScene& gpu, std::size_t draw, const BoundProgram& instrumented,
                                     const DrawInputs& inputs, const StageRun* earlier,
                                     std::span<const Job> invocation_ids);

} // namespace glibview
