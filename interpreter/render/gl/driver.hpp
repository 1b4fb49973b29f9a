#pragma once

#include "base/limits.hpp"
#include "base/result.hpp"
#include "glsl/semantics/target.hpp"

#include <string>
#include <vector>

namespace glibview::render {

/// The features that a driver may lack. Desktop OpenGL has all of them, except perhaps the first three.
/// OpenGL ES lacks most.
struct Capabilities {
    bool compute = false;        ///< OpenGL 4.3, with buffers, images and atomic counters.
    bool vertex_storage = false; ///< Stages before the fragment stage can write buffers.
    bool fractional_viewports = true;
    bool polygon_modes = true;
    bool adjacency = true;   ///< Primitives with adjacency, and patches.
    bool point_size = true;  ///< glPointSize(), apart from the shader's gl_PointSize.
    bool textures_1d = true; ///< Without them, a 1D texture is 2D and one texel high.
    bool texture_borders = true;
    bool float_textures = true;   ///< 32-bit textures can be filtered and blended into.
    bool feedback_loops = true;   ///< A draw may read the texture that it draws into.
    bool blocking_queries = true; ///< The result of an occlusion query can be waited for.
    bool depth_readback = true;
};

/// What the current OpenGL context can do.
struct Driver {
    std::string name; ///< The renderer and its version.
    glsl::TargetApi target = glsl::TargetApi::desktop;
    int glsl_version = 410;
    int max_texture_size = 0; ///< In texels a side. It also limits a picture's size.
    int max_3d_texture_size = 0;
    int max_samples = 0;
    float max_line_width_pixels = 1;
    bool is_llvmpipe = false;                          ///< The driver is llvmpipe, or is built on it.
    int max_loop_iterations = limits::loop_iterations; ///< The limit for one shader invocation.
    Capabilities has;

    bool has_geometry_shader_bugs() const { return is_llvmpipe && target == glsl::TargetApi::desktop; }
};

struct ContextRequest {
    int minor_version; ///< The x of OpenGL 4.x.
    bool reports_resets;
};

/// The contexts to ask for, best first. Mesa gives its best version whatever is asked, but NVIDIA, and others
/// on Windows, give just the version that is asked for. A driver that can't report resets may refuse the
/// whole request.
std::vector<ContextRequest> context_requests();

using GlFunction = void (*)();
using GlFunctionFinder = GlFunction (*)(const char* name);

/// Loads OpenGL from the current context, which must be a core profile of 4.1 or later, or OpenGL ES 3.0.
Result<Driver> connect_to_driver(GlFunctionFinder find);

/// Fails once the system has reset the GPU. From then on the context draws nothing, and reads back nothing.
Status check_for_reset();

/// Fails if the GPU was reset, or OpenGL has raised an error since the last call. No error goes unreported,
/// so every test that draws also checks for errors.
Status take_driver_error();

/// While one of these lives, a frame leaves out the checks that cost the most. take_driver_error() doesn't
/// ask for OpenGL's errors, which in a browser waits for another process, and the loop guard tries only a few
/// pixels. It is for the frames of a drag or an animation, after one frame of the scene has passed every
/// check.
class QuickChecks {
public:
    QuickChecks();
    ~QuickChecks();
    QuickChecks(const QuickChecks&) = delete;
    QuickChecks& operator=(const QuickChecks&) = delete;

    static bool are_on();
};

} // namespace glibview::render
