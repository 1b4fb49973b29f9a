#pragma once

#include "glsl/lower/rewrite.hpp"
#include "glsl/syntax/preprocessor.hpp"

// The front half of a GLSL compiler. Shader courses use the GLSL of OpenGL 2 and the compatibility profile,
// which a core profile and WebGL refuse, and each driver reports errors in its own words. So glibview reads a
// shader itself. syntax/ preprocesses and parses it, and semantics/ finds each name's declaration and each
// expression's type. flow/ follows each value through the program. From that one tree, lint/ makes warnings
// and explains errors, lower/ writes GLSL that the driver accepts, and instrument/ adds code that records
// values for debugging. The driver still compiles the result, and has the last word on what is legal.
//
// Call analyse() once for each load, and rewrite() for each variant. If the driver refuses the rewritten
// text, explain_compile_log() or explain_link_log() turns its log into diagnostics.
namespace glibview::glsl {

/// Reads all stages, and reports the problems that can be found without a driver, such as nonconforming code
/// and inputs that nothing writes.
ShaderProgram analyse(const ProgramSource& source, const IncludeReader& read_include,
                      Diagnostics& diagnostics);

/// Stands in for the driver where there is none, as in an editor. It reports the errors of syntax, names and
/// types for which every driver would refuse the program, and says nothing where it is not sure.
void report_compile_errors(const ShaderProgram& program, Diagnostics& diagnostics);

/// The program as it would be if `edits` were made to its files. No file is read or changed.
ShaderProgram analyse_edited(const ShaderProgram& program, std::span<const TextEdit> edits,
                             Diagnostics& diagnostics);

/// Reports a driver's log in the user's files, lines and names, first cause first. If the step `failed`, at
/// least one error is reported; a log of an unknown format is shown whole.
void explain_compile_log(std::string_view log, bool failed, const ShaderProgram& program, scene::Stage stage,
                         const RewrittenShader& shader, Diagnostics& diagnostics);
void explain_link_log(std::string_view log, bool failed, const ShaderProgram& program,
                      const RewrittenProgram& rewritten, Diagnostics& diagnostics);

} // namespace glibview::glsl
