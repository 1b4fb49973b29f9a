#pragma once

#include "render/gpu_scene.hpp"

// The viewport and the matrices of a draw.
namespace glibview::render {

struct Viewport {
    glm::ivec2 corner{0};
    glm::ivec2 size{1};
};

/// The part of a target that is drawn into. For an ordinary texture it is the centred square. For the window
/// it is all, unless the square of glman 2015 is asked for.
Viewport viewport_in(const load::LoadedScene& loaded, const DrawTarget& target);

/// The viewport of one draw: all of the target for a ScreenQuad, and otherwise viewport_in().
Viewport viewport_for(const load::LoadedScene& loaded, const scene::Draw& draw, const DrawTarget& target);

void set_viewport(const Viewport& viewport);

/// The matrices, light and colour for a draw, which must have a mesh.
FixedFunctionState fixed_function_state_for(const GpuScene& gpu, const FrameParams& frame, std::size_t draw,
                                            const DrawTarget& target);
DrawInputs draw_inputs(const GpuScene& gpu, const FrameParams& frame, std::size_t draw,
                       const DrawTarget& target);

/// The inputs for a compute dispatch. `like` is the draw that a Dispatch keeps for its Program and matrices.
DrawInputs dispatch_inputs(const GpuScene& gpu, const FrameParams& frame, const scene::Draw& like,
                           const DrawTarget& target);

} // namespace glibview::render
