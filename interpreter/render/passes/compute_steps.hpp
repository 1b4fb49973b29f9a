#pragma once

#include "render/gpu_scene.hpp"

namespace glibview::render {

/// Runs one of the scene's dispatches, with its own program or an instrumented one. Its u_resolution is the
/// size of `target`.
void run_dispatch(const GpuScene& gpu, const FrameParams& frame, std::size_t dispatch,
                  const BoundProgram& program, const DrawTarget& target);

/// Makes what a draw or a dispatch wrote to buffers and images visible to later commands. This includes the
/// images' mipmaps.
void insert_memory_barrier(const GpuScene& gpu, const scene::Draw& draw);

/// Reads back atomic counters as text, such as "buffer 1, counters 0 to 2: 40 0 7".
std::string describe_counters(const GpuScene& gpu, const scene::step::Counters& counters);

} // namespace glibview::render
