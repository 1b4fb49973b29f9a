#pragma once

#include "glsl/lower/rewrite.hpp"

// WebGL can't interrupt a draw. So for ES, loops whose counts are not known share limits::loop_turns, and all
// end when one run of the shader has used those up. On a desktop the same is done only to find a loop that is
// to blame.
namespace glibview::glsl {

/// Globals of a stage that has such loops. The last is 0, or else the number from 1 of the loop that ran
/// longest.
constexpr std::string_view turns_left = "glv_turns_left";
constexpr std::string_view longest_run = "glv_longest_run";
constexpr std::string_view endless_loop = "glv_endless_loop";

/// For show_loops(): only pixels this far apart are run.
constexpr const char* stride_uniform = "glv_stride";

/// The program with a fragment stage that draws only where a loop is cut short. Red and green are the low and
/// the high byte of the loop's number.
RewrittenProgram show_loops(const Program& program, const Variant& variant, int newest_version = base_version,
                            std::optional<int> desktop_turns = {});

/// Where each stage's bounded or watched loops are.
PerStage<std::vector<Location>> loops_of(const RewrittenProgram& rewritten);

/// Whether a loop might run long enough for a driver to cut it short.
bool has_long_loops(const Shader& shader);

} // namespace glibview::glsl
