#pragma once

#include "system/process.hpp"

/// On Windows many programs, such as VS Code's `code`, are batch files, which only cmd.exe can run.
namespace glibview::system {

/// Returns the batch file that `program` names, if it names one. A bare name is looked for in `search_path`,
/// whose folders are separated by semicolons. An .exe that comes earlier wins.
/// The current folder is never searched.
std::optional<Path> find_batch_file(std::string_view program, std::string_view search_path);

/// Returns a command line that runs `batch_file` with the rest of `spec`. Its arguments must reach `cmd` with
/// no more quoting. Fails for an argument that cmd.exe could read as a command, however it is quoted.
Result<ProcessSpec> batch_file_spec(const Path& cmd, const Path& batch_file, ProcessSpec spec);

} // namespace glibview::system
