#pragma once

#include "render/gpu_scene.hpp"

namespace glibview::render {

/// Whether a draw is shown as a wireframe. Of several passes, only the one that shows the shapes as the user
/// sees them is.
bool is_wireframe(const scene::Scene& scene, const scene::Draw& draw, const scene::View& view);

bool shader_sizes_points(const load::LoadedScene& loaded, const scene::Draw& draw);

/// Whether a draw uses the depth test. A ScreenQuad doesn't, unless its shader writes gl_FragDepth.
bool tests_depth(const load::LoadedScene& loaded, const scene::Draw& draw);

/// Sets a draw's blending, depth test, culling and patches.
void apply_draw_state(const GpuScene& gpu, std::size_t draw);

/// Sets the blend factors, depth function and culling. With no argument it restores the state that the rest
/// of glibview expects.
void apply_raster_state(const scene::RasterState& raster = {});

/// Clears the bound framebuffer's depths to `depth`, even in a draw that writes none.
void clear_depths(float depth = 1);

/// Calls `draw`, which uses the program now in use, so that its lines are `width_pixels` wide. Each driver
/// has a widest line: 10 pixels on NVIDIA's, and 1 on macOS and in a browser. For a wider one, `draw` is
/// called several times, with the picture shifted.
void draw_wide_lines(const Driver& driver, float width_pixels, const std::function<void()>& draw);

} // namespace glibview::render
