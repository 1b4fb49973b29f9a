#pragma once

#include "render/passes/draw_shape.hpp"

#include <functional>

namespace glibview::render {

/// Callbacks that watch or alter a frame, for debug/.
struct PassHooks {
    /// If set, this is called in place of draw_shape(), with the draw's target and state already set.
    std::function<void(std::size_t draw, const DrawTarget& target)> draw;
    /// If set, this is called in place of run_dispatch(), for each Dispatch whose program was linked.
    std::function<void(std::size_t dispatch, const DrawTarget& target)> dispatch;
    /// Called after a command clears the colours, or all that the target has.
    std::function<void(const DrawTarget& target)> cleared;
    /// Called after a command clears only the depths, and leaves the colours.
    std::function<void(const DrawTarget& target)> cleared_depths;
};

/// Clears `window`, and runs the scene's passes. The textures start as the last frame found them. Leaves
/// `window` bound, with its viewport and the scene's vertex array. Fails if an expression has no value in
/// this frame, or if a loop guard stops a loop.
Status run_passes(GpuScene& gpu, const FrameParams& frame, const DrawTarget& window,
                  const PassHooks& hooks = {});

} // namespace glibview::render
