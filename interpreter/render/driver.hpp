#pragma once

#include "base/result.hpp"

#include <string>
#include <vector>

namespace glibview {

/// What the current OpenGL context can do.
struct Driver {
    std::string name; ///< The renderer and its version.
    int glsl_version = 410;
    int max_texture_side = 0; ///< Also the largest picture.
    int max_volume_side = 0;
    int max_samples = 0;
    bool wide_lines = false;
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

/// Loads OpenGL from the current context, which must be a core profile of 4.1 or later.
Result<Driver> connect_to_driver(GlFunctionFinder find);

/// Fails once the system has reset the GPU. From then on the context draws nothing, and reads back nothing.
Status check_for_reset();

/// A reset, or the error that OpenGL has raised since the last call, if any. No error goes unreported, so
/// every test that draws also checks for them.
Status take_driver_error();

} // namespace glibview
