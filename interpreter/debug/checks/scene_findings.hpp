#pragma once

#include "debug/checks/finding.hpp"
#include "glib/command.hpp"

// Slips in the .glib itself. Private to debug/checks/.
namespace glibview::debug {

/// Proposes the flat surfaces that lie in one plane, and so fight for depth. `commands` are the scene's own.
void find_depth_fights(const load::LoadedScene& loaded, std::span<const glib::Command> commands,
                       std::vector<Finding>& findings);

} // namespace glibview::debug
