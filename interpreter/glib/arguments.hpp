#pragma once

#include "base/diagnostics.hpp"
#include "glib/command.hpp"
#include "glib/tokens.hpp"

namespace glibview::glib {

/// Fills `command` from the tokens after its name, using the signature that fits them best. Returns false,
/// with a diagnostic, if the command must be left out.
bool read_arguments(CommandTokens tokens, Command& command, Diagnostics& diagnostics);

/// Checks that a count or a texture unit is in its range. read_arguments() does this for every number that is
/// not an expression. Returns false after an error.
bool check_argument_range(Number& number, const CommandSpec& command, Diagnostics& diagnostics);

} // namespace glibview::glib
