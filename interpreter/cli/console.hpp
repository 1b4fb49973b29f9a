#pragma once

#include "base/diagnostics.hpp"

#include <cstdio>

namespace glibview::cli {

enum class ExitCode { success = 0, errors = 1, usage = 2, no_opengl = 3 };

/// Switches the console to UTF-8, and returns the arguments after the program's name, in UTF-8.
std::vector<std::string> start_console(int argc, char** argv);

bool is_terminal(std::FILE* stream);

/// Writes bytes as they are, and flushes.
void write_text(std::FILE* stream, std::string_view text);

/// Fails if any write to standard output has failed, for example because the disk is full.
Status check_standard_output();

/// Prints the diagnostics on standard error.
void print_diagnostics(const Diagnostics& diagnostics);

/// Records the code of a message that was printed,
/// for print_explain_hint(). print_diagnostics() does so itself.
void record_printed_code(const Code& code, Severity severity);

/// Tells the user how to read about the first of the most severe messages that were printed, since a message
/// doesn't show its code. Prints nothing unless standard error is a terminal,
/// so logs and scripts never see it.
void print_explain_hint();

/// Prints "glibview: error: message", and returns `code`.
ExitCode fail(ExitCode code, std::string message);

/// Prints the error and returns `code`. On Windows it also shows a message box if the program was started
/// without a terminal.
ExitCode fail_to_open_window(ExitCode code, const std::string& message);

} // namespace glibview::cli
