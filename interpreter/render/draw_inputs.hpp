#pragma once

#include "render/gpu_scene.hpp"

// Where a draw lands, and the matrices that put it there.
namespace glibview {

struct Viewport {
    glm::ivec2 corner{0};
    glm::ivec2 size{1};
};

/// A plain texture's centred square; the whole of the window, unless glman 2015's square is asked for.
Viewport viewport_in(const LoadedScene& loaded, const Target& target);

/// The same, but all of the target for a ScreenQuad.
Viewport viewport_for(const LoadedScene& loaded, const Draw& draw, const Target& target);

void set_viewport(const Viewport& viewport);

/// The draw must have a mesh.
FixedState fixed_state_for(const GpuScene& gpu, const Frame& frame, std::size_t draw, const Target& target);
DrawInputs draw_inputs(const GpuScene& gpu, const Frame& frame, std::size_t draw, const Target& target);

/// `like` is a Dispatch's.
DrawInputs dispatch_inputs(const GpuScene& gpu, const Frame& frame, const Draw& like, const Target& target);

} // namespace glibview
