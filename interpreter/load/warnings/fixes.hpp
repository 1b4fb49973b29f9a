#pragma once

#include "load/loaded_scene.hpp"

// Helpers for the fixes of the loader's messages, which edit the .glib or the shaders. Private to load/.
namespace glibview::load {

/// Returns `fixes`, which edit the .glib, or none if the scene is generated and so has no .glib to edit.
std::vector<Fix> if_glib_exists(const LoadedScene& loaded, std::vector<Fix> fixes);

/// Renames a uniform in every stage, where it is declared and where it is used. Empty for a structure's
/// member, and for a name that a macro puts together.
std::vector<Fix> uniform_renaming(const glsl::ShaderProgram& shaders, const glsl::Uniform& uniform,
                                  const std::string& new_name);

/// The place of `word` in the line that declares `uniform`, before its name.
/// This finds a type or a layout's format.
std::optional<Location> word_in_declaration(const glsl::Uniform& uniform, std::string_view word);

} // namespace glibview::load
