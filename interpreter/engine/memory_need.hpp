#pragma once

#include "load/loaded_scene.hpp"
#include "render/frame.hpp"

namespace glibview::engine {

/// The memory that a scene needs for what it names: its shapes, textures and buffers, each with the driver's
/// copy. A driver that draws in software keeps all of that in the engine's process.
struct MemoryNeed {
    std::uint64_t fixed_bytes = 0;
    std::uint64_t bytes_per_pixel = 0; ///< For the textures that take the size of the picture.

    std::uint64_t bytes_to_draw(glm::ivec2 size, int samples) const;
};

MemoryNeed memory_need(const LoadedScene& loaded);

/// What to tell the user when an engine has passed its limit, or the system has refused it memory.
Failure out_of_memory_failure();

} // namespace glibview::engine
