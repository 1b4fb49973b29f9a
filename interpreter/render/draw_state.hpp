#pragma once

#include "render/gpu_scene.hpp"

namespace glibview {

/// In a scene of several passes, only one shows the shapes as the user sees them.
bool is_wireframe(const Scene& scene, const Draw& draw, const View& view);

bool shader_sizes_points(const LoadedScene& loaded, const Draw& draw);

/// A ScreenQuad covers all, unless its shader gives it depths of its own.
bool tests_depth(const LoadedScene& loaded, const Draw& draw);

/// Sets a draw's blending, depth test, culling and patches.
void apply_draw_state(const GpuScene& gpu, std::size_t draw);

/// With no arguments, what every other user of OpenGL here expects.
void apply_raster_state(const RasterState& raster = {});

/// Clears the bound framebuffer's depths to `depth`, even in a draw that writes none.
void clear_depths(float depth = 1);

} // namespace glibview
