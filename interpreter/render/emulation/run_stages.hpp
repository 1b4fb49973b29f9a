#pragma once

#include "geometry/pipeline/tessellator.hpp"
#include "render/emulation/word_texture.hpp"
#include "render/gpu_scene.hpp"

// Runs the vertex, tessellation and geometry stages one at a time, with transform feedback. WebGL needs this
// because it has only vertex and fragment shaders, and debug/ uses it to see each stage's output.
// glsl/lower/emulation.hpp describes the shaders.
namespace glibview::render {

/// Names one invocation of a stage. In the vertex stage, x is the vertex's number. In the others, x is the
/// input primitive or patch, and glsl/lower/emulation.hpp gives the rest.
using InvocationId = glm::vec4;

/// The output of one stage: a record for each vertex, and the primitives that those vertices form.
struct StageOutput {
    scene::Stage stage = scene::Stage::vertex;
    WordTexture records;
    int texels_per_record = 0;
    geometry::PrimitiveList primitives;
    std::vector<InvocationId> invocations; ///< One for each record. Empty for the vertex stage.

    // Only the geometry stage sets these three.
    std::size_t longest_strip_vertices = 0;
    std::size_t max_strips_per_invocation = 0;
    std::size_t max_vertices_per_invocation = 0;

    InvocationId invocation_of(std::size_t record) const {
        return stage == scene::Stage::vertex ? InvocationId(record, 0, 0, 0) : invocations[record];
    }
};

/// The tessellation levels of each patch that the stage before the tessellator made.
std::vector<geometry::TessellationLevels> read_tessellation_levels(const StageOutput& patches);

/// Names a whole invocation of the geometry stage, on a primitive that the stage before made.
InvocationId geometry_invocation(const StageOutput& earlier, std::size_t primitive, int invocation);

/// Runs each of the program's recorders in order, on `primitives` of the draw's mesh. Fails if a loop doesn't
/// end, or a stage makes too many vertices.
Result<std::vector<StageOutput>> run_emulated_stages(const GpuScene& gpu, std::size_t draw,
                                                     const BoundProgram& program, const DrawInputs& inputs,
                                                     geometry::PrimitiveList primitives);

/// Puts the relay in use, ready to draw what the last stage made.
void use_relay(const GpuScene& gpu, const BoundProgram& program, const DrawInputs& inputs,
               const StageOutput& last);

/// Runs some invocations of one stage again with an instrumented shader, and returns their debug output.
/// `earlier` is null for the vertex stage, whose invocations must be consecutive.
std::vector<std::uint32_t> run_instrumented_stage(const GpuScene& gpu, std::size_t draw,
                                                  const BoundProgram& instrumented, const DrawInputs& inputs,
                                                  const StageOutput* earlier,
                                                  std::span<const InvocationId> invocation_ids);

/// Runs one invocation `count` times, as run_instrumented_stage() would. gl_VertexID counts the runs.
std::vector<std::uint32_t> repeat_instrumented_invocation(const GpuScene& gpu, std::size_t draw,
                                                          const BoundProgram& instrumented,
                                                          const DrawInputs& inputs,
                                                          const StageOutput* earlier, InvocationId id,
                                                          std::size_t count);

} // namespace glibview::render
