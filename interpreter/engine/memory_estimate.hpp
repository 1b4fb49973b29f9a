#pragma once

#include "load/loaded_scene.hpp"
#include "render/frame_params.hpp"

namespace glibview::engine {

/// An estimate of the memory for a scene's meshes, textures and buffers, each with the driver's copy. A
/// software renderer keeps all of that in the engine's process.
struct MemoryEstimate {
    std::uint64_t fixed_bytes = 0;
    std::uint64_t bytes_per_pixel = 0; ///< The cost of the textures that have the size of the picture.

    std::uint64_t bytes_to_draw(glm::ivec2 size, int samples) const;
};

MemoryEstimate estimate_memory(const load::LoadedScene& loaded);

/// The error for an engine that has passed its memory limit, or that the system has refused memory.
Failure out_of_memory_failure();

} // namespace glibview::engine
