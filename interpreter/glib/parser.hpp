#pragma once

#include "base/diagnostics.hpp"
#include "glib/command.hpp"

#include <functional>

namespace glibview::glib {

/// Calls `take` with each command in turn, so that the caller's diagnostics and the parser's come in file
/// order. A command with an error is reported and left out (but see Command::has_error), and parsing goes on.
/// Nothing is kept, since a scene may have a million vertices. parse_tree(), in syntax_tree.hpp, keeps it
/// all.
void parse(const Source& source, Diagnostics& diagnostics, const std::function<void(const Command&)>& take);

} // namespace glibview::glib
