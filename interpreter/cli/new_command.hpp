#pragma once

#include "cli/console.hpp"

namespace glibview::cli {

/// Writes NAME.glib, NAME.vert and NAME.frag: all three, or none if any exists. `name` may have folders,
/// which are made, and may end in ".glib".
ExitCode run_new(const Path& name);

} // namespace glibview::cli
