#pragma once

#include "render/resources/linked_program.hpp"

// Links the recorders. A recorder is a vertex shader that draws nothing: it imitates one stage, and writes
// that stage's outputs with transform feedback. See glsl/lower/emulation.hpp.
namespace glibview::render {

/// Links the relay and the fragment stage into `program`, and each earlier stage as a recorder of its own.
void link_emulated(LinkedProgram& program, const glsl::RewrittenProgram& rewritten,
                   const glsl::Emulation& emulation);

/// Links only the recorders, or only the one for a given stage. The result can't draw.
LinkedProgram link_recorders(const glsl::RewrittenProgram& rewritten, std::optional<scene::Stage> only);

/// Computes the initial values of uniforms, since OpenGL ES allows a shader no uniform initialisers.
void run_initialisers(LinkedProgram& program, const glsl::RewrittenProgram& rewritten);

} // namespace glibview::render
