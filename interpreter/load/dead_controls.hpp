#pragma once

#include "load/loaded_scene.hpp"

namespace glibview {

/// Warns of a Program's sliders, checkboxes, colours and Keytimes whose uniforms are declared and never read.
/// Call it once the driver has accepted the shaders: in one that doesn't compile, the read may be the fault.
void warn_about_dead_controls(const LoadedScene& loaded, std::size_t program, Diagnostics& diagnostics);

} // namespace glibview
