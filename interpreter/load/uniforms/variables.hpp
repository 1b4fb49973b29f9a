#pragma once

#include "load/loaded_scene.hpp"

// How a scene's Variables reach its shaders.
namespace glibview::load {

/// The indices of the Variables that a Program's shaders declare, and that the Program doesn't set itself.
std::vector<std::size_t> variables_used_by(const LoadedScene& loaded, std::size_t program);

/// Makes a control for each Variable. It has the shaders' type, unless that would lose something that another
/// reader needs.
std::vector<Control> variable_controls(const LoadedScene& loaded);

/// Notes each Variable that nothing reads.
void note_unread_variables(LoadedScene& loaded);

} // namespace glibview::load
