#pragma once

#include "base/diagnostics.hpp"
#include "scene/scene.hpp"

namespace glibview::scene {

/// Reads a .glib. A command with an error is reported and left out, and the rest still makes a valid scene.
/// `given` is what --set gives to Variables, which loops and meshes may depend on.
Scene build_scene(const Source& source, Diagnostics& diagnostics, const Values& given = {});

bool is_command_name(std::string_view word);
/// For a command that was read as a uniform: removes the backslash that joins it to the Program above.
std::vector<Fix> swallowed_command_fixes(const Location& name);

} // namespace glibview::scene
