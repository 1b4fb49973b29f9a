#pragma once

#include "base/diagnostics.hpp"
#include "glib/command.hpp"

#include <functional>

namespace glibview::glib {

/// Calls `take` with each command in turn, so that its diagnostics and the parser's come in file order.
/// A faulty command is reported and left out (but see Command::is_faulty), and the file goes on.
void parse(const Source& source, Diagnostics& diagnostics, const std::function<void(const Command&)>& take);

} // namespace glibview::glib
