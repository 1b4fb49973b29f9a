#pragma once

#include "glsl/lower/rewrite.hpp"
#include "glsl/syntax/preprocessor.hpp"

// Life cycle: analyse() once a load; rewrite() for each variant; explain the driver's logs if it objects.
namespace glibview::glsl {

/// Reads all stages, and reports what needs no driver: tolerated faults, inputs that nothing writes.
Program analyse(const ProgramSource& source, const IncludeReader& read_include, Diagnostics& diagnostics);

/// Reports a driver's log in the user's files, lines and names, first cause first. If the step `failed`, at
/// least one error is reported; a log of an unknown format is shown whole.
void explain_compile_log(std::string_view log, bool failed, const Program& program, Stage stage,
                         const RewrittenShader& shader, Diagnostics& diagnostics);
void explain_link_log(std::string_view log, bool failed, const Program& program,
                      const RewrittenProgram& rewritten, Diagnostics& diagnostics);

} // namespace glibview::glsl
