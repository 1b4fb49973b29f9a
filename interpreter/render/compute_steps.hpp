#pragma once

#include "render/gpu_scene.hpp"

namespace glibview {

/// Runs one of the scene's dispatches, if its program was linked. Its u_resolution is `target`'s.
void run_dispatch(const GpuScene& gpu, const Frame& frame, std::size_t dispatch, const Target& target);

/// Lets all that follows see what a draw or a dispatch has written to buffers and images.
void publish_writes(const GpuScene& gpu, const Draw& draw);

/// "buffer 1, counters 0 to 2: 40 0 7".
std::string describe_counters(const GpuScene& gpu, const step::Counters& counters);

} // namespace glibview
