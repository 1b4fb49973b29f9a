#pragma once

#include "cli/console.hpp"

#include <span>

namespace glibview::cli {

/// Whether the word "explain" among the program's arguments names a scene, and not the subcommand. The
/// subcommand must come first. With no code after it, a file or a folder that is called "explain" wins.
bool is_explain_a_scene(std::span<const std::string> arguments);

/// Prints the page of a message code, or lists all the codes if `typed_code` is empty. Letter case doesn't
/// count, and an underscore stands for a hyphen.
ExitCode run_explain(const std::string& typed_code);

} // namespace glibview::cli
