#pragma once

#include "glsl/lower/edits.hpp"
#include "image/image.hpp"
#include "load/loaded_scene.hpp"
#include "render/frame_params.hpp"
#include "render/gl/driver.hpp"

#include <memory>

// render/ is the only layer that draws a scene with OpenGL. It takes a LoadedScene, which is plain data, and
// first puts its shaders, meshes and textures on the GPU, as a GpuScene. To draw a frame it runs the scene's
// passes in order. For each shape it computes the uniforms, binds the textures and issues a draw call. The
// picture goes into a Canvas, an offscreen framebuffer, and readback then copies it to memory:
//
//     auto gpu = prepare_scene(driver, loaded, previous_gpu, diagnostics);
//     auto canvas = make_canvas();
//     draw_scene(*gpu, frame, *canvas);    // as often as needed
//     auto picture = read_picture(*canvas);
//
// One OpenGL context must be current for all of these calls, and must outlive all that they return.
//
//     gl/         the context, what its driver can do, and owners of OpenGL objects
//     resources/  meshes, textures, buffers, framebuffers and linked programs
//     uniforms/   where each uniform's value comes from, and how it reaches the shader
//     passes/     drawing a frame: passes, draw calls, picking and the loop guard
//     emulation/  geometry and tessellation stages by transform feedback, for WebGL
namespace glibview::render {

/// A loaded scene's programs, meshes and textures on the GPU.
struct GpuScene;

/// The framebuffer that a frame is drawn into. It takes the size of each frame.
struct Canvas;

/// Chooses the debugging code to add to a program.
using Instrumenter = std::function<glsl::Instrumentation(const glsl::ShaderProgram&)>;

/// Compiles a scene's shaders and uploads its meshes and textures. What `previous` already has is shared, and
/// `previous` stays usable; it may be null. Problems go to `diagnostics`, and whatever has failed is left out
/// of the picture.
std::shared_ptr<GpuScene> prepare_scene(const Driver& driver, std::shared_ptr<const load::LoadedScene> loaded,
                                        const GpuScene* previous, Diagnostics& diagnostics,
                                        const Instrumenter& instrumenter = {});

/// Whether a shader has a loop that a loop guard might stop. Only drawing a frame shows whether it does.
bool has_guarded_loops(const GpuScene& gpu);

std::shared_ptr<Canvas> make_canvas();

/// Draws one frame. Render targets start as they did for the last frame, so drawing twice gives the same
/// picture. Fails if the driver can't make a canvas of that size or raises an error, or if a loop guard stops
/// a loop. Leaves the window's framebuffer bound. `before_draw` is called before each draw on the canvas, and
/// with nothing after the last.
Status draw_scene(GpuScene& gpu, const FrameParams& frame, Canvas& canvas,
                  const std::function<void(std::optional<std::size_t>)>& before_draw = {});

/// Makes what the last frame left in the render targets and buffers the start of the next. Call it once a
/// frame of an animation.
void advance_textures(GpuScene& gpu);

/// Empties the render targets and buffers, as they were before the first frame.
void reset_textures(GpuScene& gpu);

/// The lines that PrintAtomicCounterBuffer printed. Call this just after draw_scene().
const std::vector<std::string>& printed_lines(const GpuScene& gpu);

/// Readback: waits for the frame, and copies it as RGB, top row first. Fails if the GPU was reset meanwhile.
Result<image::Picture> read_picture(const Canvas& canvas);

/// Readback in the driver's own layout, which is quicker than read_picture(): RGBA, bottom row first. Every
/// alpha is set to opaque.
Result<image::Image> read_image(const Canvas& canvas);

/// Waits for the frame without reading it. Fails if the GPU was reset meanwhile.
Status wait_for_frame();

/// What a uniform holds if nothing sets it: its GLSL initialiser, or zeros. Empty if it isn't active.
scene::Value initial_value(const GpuScene& gpu, std::size_t program, const std::string& uniform);

} // namespace glibview::render
