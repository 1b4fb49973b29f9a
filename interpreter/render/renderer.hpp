#pragma once

#include "image/image.hpp"
#include "load/loaded_scene.hpp"
#include "render/driver.hpp"
#include "render/frame.hpp"

#include <memory>

namespace glibview {

/// A loaded scene's programs, meshes and textures on the GPU.
struct GpuScene;

/// The framebuffer that a frame is drawn into. It takes the size of each frame.
struct Canvas;

/// Life cycle, all with one context current and outliving the rest:
///
///     auto gpu = prepare_scene(driver, loaded, previous_gpu, diagnostics);
///     auto canvas = make_canvas();
///     draw_scene(*gpu, frame, *canvas);    // as often as needed
///     auto picture = read_picture(*canvas);
///
/// Compiles and uploads. What `previous` (which may be null) already has is shared with it, and it stays
/// usable. Faults go to `diagnostics`, and what they spoil is left out of the picture.
std::shared_ptr<GpuScene> prepare_scene(const Driver& driver, std::shared_ptr<const LoadedScene> loaded,
                                        const GpuScene* previous, Diagnostics& diagnostics);

/// Whether a shader has a loop that might be cut, so that only drawing a frame can tell.
bool has_guarded_loops(const GpuScene& gpu);

std::shared_ptr<Canvas> make_canvas();

/// Render targets start as they did for the last frame, so drawing twice gives one picture. Fails if the
/// driver can't make a canvas of that size, or raises an error, or if a loop is cut. Leaves
/// the window's framebuffer bound. `on_turn` is called ahead of each draw on the canvas, and with nothing
/// after the last.
Status draw_scene(GpuScene& gpu, const Frame& frame, Canvas& canvas,
                  const std::function<void(std::optional<std::size_t>)>& on_turn = {});

/// Makes what the last frame left in the render targets and buffers the start of the next. Call it once a
/// frame of an animation.
void advance_textures(GpuScene& gpu);

/// Empties them, as they were at first.
void reset_textures(GpuScene& gpu);

/// What PrintAtomicCounterBuffer gave. Ask just after draw_scene().
const std::vector<std::string>& printed_lines(const GpuScene& gpu);

/// Waits for the frame. Fails if the GPU was reset meanwhile.
Result<Picture> read_picture(const Canvas& canvas);

/// The same as the driver holds it, which is quicker. It is opaque.
Result<Image> read_image(const Canvas& canvas);

/// Waits for the frame. Fails as read_picture() does.
Status wait_for_frame();

/// The last draw that reaches a pixel of the window (origin at the lower left), as an index in Scene::draws.
std::optional<std::size_t> pick_draw(GpuScene& gpu, const Frame& frame, glm::ivec2 pixel);

/// What a uniform holds if nothing sets it: its GLSL initialiser, or zeros. Empty if it isn't active.
Value initial_value(const GpuScene& gpu, std::size_t program, const std::string& uniform);

} // namespace glibview
