#pragma once

#include "render/gpu_scene.hpp"

// Finds the loops that a loop guard or the driver has cut. glsl/lower/loop_guards.hpp says how shaders tell.
namespace glibview {

/// How the scene's loops are guarded on this driver.
glsl::LoopGuard loop_guard_for(const Driver& driver, const Scene& scene);

/// `loop` is the number that a shader of `stage` has given.
Failure cut_loop_failure(const BoundProgram& program, Stage stage, std::uint32_t loop);

/// Empties the storage buffers in which shaders report. Call it before a frame.
void clear_loop_reports(const GpuScene& gpu);

/// Gives the program its buffer, if it has one. Call it before a draw or a dispatch.
void bind_loop_report(const BoundProgram& program);

/// Fails if a shader has reported a loop. It waits for the frame if any shader could.
Status read_loop_reports(const GpuScene& gpu);

/// Whether the draw has a guarded stage that can't report in a buffer.
bool needs_loop_prepass(const BoundProgram& program);

/// Runs such stages before the draw, and fails if a loop is cut. It runs none whose loops are plainly short
/// with this draw's uniforms. Leaves another framebuffer bound, and blending and the tests off.
Status run_loop_prepass(GpuScene& gpu, const Frame& frame, std::size_t draw, const Target& target);

} // namespace glibview
