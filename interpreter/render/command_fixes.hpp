#pragma once

#include "base/fix.hpp"

// Fixes that rewrite a whole command of a .glib file. A scene keeps only the place of each command's name.
namespace glibview::render {

/// The command whose name is at `name`, with its arguments and without its comment. Nowhere if rewriting it
/// would lose something: that is, if it has an expression or continues on the next line.
Location whole_command(const Location& name);

/// A fix that writes `text` in place of the command whose name is at `name`. The list is empty if
/// whole_command() finds nothing.
std::vector<Fix> rewrite_command(const Location& name, std::string text);

} // namespace glibview::render
