#pragma once

#include "glsl/lower/rewrite.hpp"

// Loop guards. Nothing can interrupt a draw, so an endless loop would hang a browser's tab or make the system
// reset the GPU. Each loop that might run long therefore counts its iterations against a budget for one run
// of the shader, and all of them end when that is used up. The shader then knows which loop was cut.
//
// The shader can report that loop in three ways. With OpenGL 4.3 it writes to a storage buffer, which also
// makes every later run stop at once. Without that, a stage before the fragment's says it in its record (see
// emulation.hpp), and the fragment stage is drawn beforehand as cut_loop_prepass() rewrites it.
namespace glibview::glsl {

/// A global of each guarded stage: the number of the loop that was cut, from 1, or else 0.
constexpr std::string_view cut_loop_variable = "glv_cut_loop";

/// Whether a global is one of those that the guards add.
bool is_loop_guard_variable(std::string_view name);

/// Statements that make every guarded loop end at its next test, with none of them reported as cut.
std::string leave_loops_code();

/// The storage buffer holds one int: 0, or else `stage * loops_in_a_stage + loop`, with the loop from 1.
constexpr int loops_in_a_stage = 1 << 20;

/// In cut_loop_prepass(), only pixels this far apart run their loops.
constexpr const char* stride_uniform = "glv_stride";

/// The program with a fragment stage that draws only where a loop is cut. Red and green are the low and the
/// high byte of the loop's number.
RewrittenProgram cut_loop_prepass(const ShaderProgram& program, const ShaderVariant& variant,
                                  int newest_version);

/// Where each stage's guarded loops are, in the order of their numbers.
scene::PerStage<std::vector<Location>> guarded_loops_of(const RewrittenProgram& rewritten);

} // namespace glibview::glsl
