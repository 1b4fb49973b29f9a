#pragma once

#include "system/process.hpp"

/// On Windows many programs, such as VS Code's `code`, are batch files, which only cmd.exe can run.
namespace glibview {

/// The batch file that `program` means, if it means one. A bare name is looked for in `search_path` (folders
/// between semicolons), where an .exe that comes first wins. The current folder is never searched.
std::optional<Path> find_batch_file(std::string_view program, std::string_view search_path);

/// What runs `batch_file` with the rest of `invocation`. Its arguments must reach `cmd` with no more quoting.
/// Fails for an argument that cmd.exe can't be kept from reading as a command.
Result<Invocation> batch_invocation(const Path& cmd, const Path& batch_file, Invocation invocation);

} // namespace glibview
