#pragma once

#include "load/loaded_scene.hpp"

// How a scene's Variables reach its shaders.
namespace glibview {

/// The Variables that a Program's shaders declare, and that it doesn't set itself; by index.
std::vector<std::size_t> variables_taken_by(const LoadedScene& loaded, std::size_t program);

/// One for each Variable. Its type is the shaders', where that loses nothing that another reader needs.
std::vector<Control> variable_controls(const LoadedScene& loaded);

/// Notes each Variable that nothing reads.
void note_unread_variables(LoadedScene& loaded);

} // namespace glibview
