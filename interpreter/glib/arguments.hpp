#pragma once

#include "base/diagnostics.hpp"
#include "glib/command.hpp"
#include "glib/tokens.hpp"

namespace glibview::glib {

/// Fills `command` from the tokens after its name, by the form that fits them best. Returns false, with a
/// diagnostic, if the command is to be left out.
bool read_arguments(Tokens tokens, Command& command, Diagnostics& diagnostics);

/// Holds a count or a unit to its range, as read_arguments() does for all but expressions. False after an
/// error.
bool fit_number(Number& number, const CommandSpec& command, Diagnostics& diagnostics);

} // namespace glibview::glib
