#pragma once

#include "render/gpu_scene.hpp"

// The renderer's half of the loop guard, which keeps an infinite loop from hanging the GPU.
// glsl/lower/loop_guards.hpp gives each shader a limit on its iterations. The functions here learn whether a
// loop reached that limit, or the driver's own. With OpenGL 4.3 the shader reports in a storage buffer.
// Without it, a prepass runs the shader before the real draw.
namespace glibview::render {

/// The stages before the fragment stage, which one prepass checks together.
inline constexpr std::array vertex_processing_stages{scene::Stage::vertex, scene::Stage::tess_control,
                                                     scene::Stage::tess_evaluation, scene::Stage::geometry};

/// How the scene's loops are guarded on this driver.
glsl::LoopGuard loop_guard_for(const Driver& driver, const scene::Scene& scene);

/// The error for a loop that was stopped. `loop` is the number that a shader of `stage` has reported.
Failure loop_guard_failure(const BoundProgram& program, scene::Stage stage, std::uint32_t loop);

/// Empties the storage buffers in which shaders report. Call it before a frame.
void clear_loop_reports(const GpuScene& gpu);

/// Binds the program's report buffer, if it has one. Call it before a draw or a dispatch.
void bind_loop_report(const BoundProgram& program);

/// Fails if a shader has reported a stopped loop. If any shader can report, this waits for the frame.
Status read_loop_reports(const GpuScene& gpu);

/// Whether the draw has a guarded stage that can't report in a buffer.
bool needs_loop_prepass(const BoundProgram& program);

/// Runs the guarded stages that can't report in a buffer, and fails if a loop is stopped. It skips a stage
/// whose loops are sure to be short with this draw's uniforms. Leaves another framebuffer bound, and blending
/// and the tests off.
Status run_loop_prepass(GpuScene& gpu, const FrameParams& frame, std::size_t draw, const DrawTarget& target);

} // namespace glibview::render
