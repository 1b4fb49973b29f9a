#pragma once

#include "cli/console.hpp"

// The command line is the top layer on a desktop. It parses the arguments into one structure of options, and
// calls the subcommand's run_ function, each of which has a file of its own. A subcommand opens its scene in
// an engine, waits for the answers, and prints diagnostics on standard error and results on standard output.
// It returns an ExitCode, which scripts rely on. With no subcommand, glibview opens the window.
namespace glibview::cli {

/// Parses the arguments (without the program's name), and runs the subcommand.
ExitCode run_command_line(std::vector<std::string> arguments);

} // namespace glibview::cli
