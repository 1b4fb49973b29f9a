#pragma once

#include "render/gpu_scene.hpp"

// Finds the loops that glsl/lower/loops.hpp has cut short.
namespace glibview {

/// `loop` is a number that a shader of `stage` has told.
Failure endless_loop_failure(const BoundProgram& program, Stage stage, std::uint32_t loop);

/// Tries a draw's fragment shader on a few pixels, which is quick even if a loop never ends; and then, if
/// `on_every_pixel`, on all. Leaves another framebuffer bound, and blending and the tests off.
Status try_loops(GpuScene& gpu, const Frame& frame, std::size_t draw, const Target& target,
                 bool on_every_pixel);

constexpr int sparse_stride = 48;

/// One such try, with any program from glsl::show_loops(), on pixels that are `stride` apart.
Status try_loops_at(int stride, GpuScene& gpu, const Frame& frame, std::size_t draw,
                    const BoundProgram& watcher, const Target& target);

} // namespace glibview
