#pragma once

#include "load/scene_summary.hpp"
#include "render/linked_program.hpp"

namespace glibview {

/// Reports the buffer blocks and atomic counters that `linked` uses, and for which the scene has no buffer,
/// or too small a one. Only the driver knows their sizes. It needs OpenGL 4.3.
void warn_about_buffers(const LinkedProgram& linked, const glsl::Program& shaders,
                        const SceneSummary& summary, Diagnostics& diagnostics);

} // namespace glibview
