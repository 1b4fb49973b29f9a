#pragma once

#include "render/linked_program.hpp"

// Links the programs that draw nothing, and write records: see glsl/lower/emulation.hpp.
namespace glibview {

/// The relay and the fragment stage into `program`, and each earlier stage as a recorder of its own.
void link_emulated(LinkedProgram& program, const glsl::RewrittenProgram& rewritten,
                   const glsl::Emulation& emulation);

/// Those recorders alone, or just one of them. The result can't draw.
LinkedProgram link_recorders(const glsl::RewrittenProgram& rewritten, std::optional<Stage> only);

/// Gives uniforms the first values that ES doesn't let a shader give.
void run_initialisers(LinkedProgram& program, const glsl::RewrittenProgram& rewritten);

} // namespace glibview
