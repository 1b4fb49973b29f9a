#pragma once

#include "render/draw_shape.hpp"

#include <functional>

namespace glibview {

/// Ways to watch or alter a frame.
struct PassHooks {
    /// Only this pixel of the window is touched. Textures are still drawn whole.
    std::optional<glm::ivec2> only_pixel;
    /// Called in place of draw_shape with the draw's own program, with its target and state set.
    std::function<void(std::size_t draw, const Target& target)> draw;
    /// Called after a command clears the colours, or all that the target has.
    std::function<void(const Target& target)> cleared;
    /// Called after one that clears only the depths, and leaves the colours.
    std::function<void(const Target& target)> cleared_depths;
};

/// Clears `window`, and runs the scene's passes from the state in which the last frame found its textures.
/// Leaves `window` bound, with its viewport and the scene's vertex array. It fails if an expression
/// has no value in this frame, or if a loop is cut.
Status run_passes(GpuScene& gpu, const Frame& frame, const Target& window, const PassHooks& hooks = {});

} // namespace glibview
