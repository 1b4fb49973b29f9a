#pragma once

#include "render/gpu_scene.hpp"

namespace glibview {

struct Viewport {
    glm::ivec2 corner{0};
    glm::ivec2 size{1};
};

/// In a scene of several passes the later ones only show pictures, which a wireframe would hide.
bool is_wireframe(const Scene& scene, std::size_t pass, const View& view);

/// A texture's centred square; the whole of the window, unless glman 2015's square is asked for.
Viewport viewport_in(const LoadedScene& loaded, const Target& target);

FixedState fixed_state_for(const LoadedScene& loaded, const View& view, std::size_t draw,
                           const Viewport& viewport);

/// Sets a draw's blending, depth test and patches.
void apply_draw_state(const GpuScene& gpu, std::size_t draw);

/// Feeds `program` (the draw's own, or an instrumented one) its uniforms and textures as for `target`, and
/// draws the shape into whatever is bound. The draw's GpuDraw must not be null.
void draw_shape(const GpuScene& gpu, const Frame& frame, std::size_t draw, const BoundProgram& program,
                const Target& target);

} // namespace glibview
