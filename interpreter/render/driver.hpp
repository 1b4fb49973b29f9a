#pragma once

#include "base/limits.hpp"
#include "base/result.hpp"
#include "glsl/semantics/target.hpp"

#include <string>
#include <vector>

namespace glibview {

/// Where OpenGL ES differs from a desktop's OpenGL, which has all but perhaps the first four.
struct Capabilities {
    bool wide_lines = false;
    bool compute = false;        ///< With storage buffers, images and atomic counters: OpenGL 4.3.
    bool vertex_storage = false; ///< The stages before the fragment's can write to storage buffers.
    bool fractional_viewports = true;
    bool polygon_modes = true;
    bool adjacency = true;   ///< The primitives, and patches.
    bool point_size = true;  ///< As state, apart from gl_PointSize.
    bool textures_1d = true; ///< Otherwise they are 2D, and one texel high.
    bool texture_borders = true;
    bool float_textures = true; ///< Of 32 bits, to filter and to blend into.
    bool feedback_loops = true; ///< A draw may read the texture that it draws into.
    bool prompt_queries = true; ///< Their results can be waited for.
    bool depth_reads = true;
};

/// What the current OpenGL context can do.
struct Driver {
    std::string name; ///< The renderer and its version.
    glsl::Target target = glsl::Target::desktop;
    int glsl_version = 410;
    int max_texture_side = 0; ///< Also the largest picture.
    int max_volume_side = 0;
    int max_samples = 0;
    bool is_llvmpipe = false;                  ///< Or stands on it.
    int loop_budget = limits::loop_iterations; ///< The iterations that one run of a shader may make.
    Capabilities has;

    bool has_geometry_faults() const { return is_llvmpipe && target == glsl::Target::desktop; }
};

struct ContextRequest {
    int minor_version; ///< Of OpenGL 4.
    bool reports_resets;
};

/// What to ask for, in turn. Mesa gives its best version whatever is asked, but NVIDIA, and others on
/// Windows, give just that one. A driver that can't report resets may refuse the whole request.
std::vector<ContextRequest> context_requests();

using GlFunction = void (*)();
using GlFunctionFinder = GlFunction (*)(const char* name);

/// Loads OpenGL from the current context, which must be a core profile of 4.1 or later, or OpenGL ES 3.0.
Result<Driver> connect_to_driver(GlFunctionFinder find);

/// Fails once the system has reset the GPU. From then on the context draws nothing, and reads back nothing.
Status check_for_reset();

/// A reset, or the error that OpenGL has raised since the last call, if any. No error goes unreported, so
/// every test that draws also checks for them.
Status take_driver_error();

} // namespace glibview
