#pragma once

#include "geometry/tessellator.hpp"
#include "render/emulation/words.hpp"
#include "render/gpu_scene.hpp"

// Runs the stages that glsl/lower/emulation.hpp describes.
namespace glibview {

/// The vertex stage's is a vertex's number, and nothing more.
using Job = glm::vec4;

/// What a stage has made: a record for each vertex, and primitives of those.
struct StageRun {
    Stage stage = Stage::vertex;
    Words records;
    int texels = 0; ///< Of one record.
    Assembly made;
    std::vector<Job> jobs; ///< One for each record; none for the vertex stage.

    // Of the geometry stage.
    std::size_t longest_strip = 0;
    std::size_t most_strips = 0; ///< From one invocation.
    std::size_t most_emitted = 0;

    Job job(std::size_t record) const { return stage == Stage::vertex ? Job(record, 0, 0, 0) : jobs[record]; }
};

/// For each patch that the stage before the tessellator made.
std::vector<TessellationLevels> levels_from(const StageRun& patches);

/// A whole run of the geometry stage, on a primitive that the stage before made.
Job geometry_job(const StageRun& earlier, std::size_t primitive, int invocation);

/// Each of the program's recorders in turn, on `primitives` of the draw's mesh. Fails if a loop doesn't end,
/// or if there is too much.
Result<std::vector<StageRun>> record_stages(const GpuScene& gpu, std::size_t draw,
                                            const BoundProgram& program, const DrawInputs& inputs,
                                            Assembly primitives);

/// Puts the relay in use, ready to draw what the last stage made.
void use_relay(const GpuScene& gpu, const BoundProgram& program, const DrawInputs& inputs,
               const StageRun& last);

/// Runs one stage again, as `teller` has it instrumented, and returns what each job tells. `earlier` is null
/// for the vertex stage, whose jobs must be consecutive.
std::vector<std::uint32_t> ask_stage(const GpuScene& gpu, std::size_t draw, const BoundProgram& teller,
                                     const DrawInputs& inputs, const StageRun* earlier,
                                     std::span<const Job> jobs);

} // namespace glibview
