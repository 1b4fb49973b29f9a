#pragma once

#include "base/diagnostics.hpp"
#include "glib/command.hpp"
#include "glib/tokens.hpp"

namespace glibview::glib {

/// Reads a Program's name and assignments. An invalid assignment is reported and left out.
void read_program(CommandTokens tokens, Command& command, Diagnostics& diagnostics);

/// Reads a Variable's name, which always goes into the command's words, and its value.
/// Returns false after an error.
bool read_variable(CommandTokens tokens, Command& command, Diagnostics& diagnostics);

/// Reads Keytimes' uniform, and its times and values. Returns false after an error.
bool read_keys(CommandTokens tokens, Command& command, Diagnostics& diagnostics);

} // namespace glibview::glib
