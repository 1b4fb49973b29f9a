#pragma once

#include "glsl/semantics/program.hpp"

#include <span>

// A driver's log, which has the user's names, reported in the user's files and lines.
namespace glibview::glsl {

/// For each line that the driver was given, the user's.
using LineMap = std::span<const Location>;

void report_compile_log(std::string_view log, bool failed, const Program& program, Stage stage, LineMap lines,
                        Diagnostics& diagnostics);
void report_link_failure(std::string_view log, const Program& program, const PerStage<LineMap>& lines,
                         Diagnostics& diagnostics);

} // namespace glibview::glsl
