#pragma once

#include "glsl/semantics/program.hpp"

#include <span>

// Turns a driver's log into diagnostics at the user's files and lines. The log must already have the user's
// names in it.
namespace glibview::glsl {

/// For each line that the driver was given, the user's line that it came from.
using LineMap = std::span<const Location>;

void report_compile_log(std::string_view log, bool failed, const ShaderProgram& program, scene::Stage stage,
                        LineMap lines, Diagnostics& diagnostics);
void report_link_failure(std::string_view log, const ShaderProgram& program,
                         const scene::PerStage<LineMap>& lines, Diagnostics& diagnostics);

} // namespace glibview::glsl
