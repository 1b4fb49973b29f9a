#pragma once

#include "glsl/inspect/plan.hpp"

namespace glibview::glsl {

/// What an instrumented shader tells, in place of its outputs. It tells in uvec4s, which all of OpenGL 4.1
/// can draw to, and which no driver rounds. Uniforms say what they hold, so one compilation serves.
enum class Purpose {
    /// The words of page `page_uniform` of the record. With `spares_uniform`, a fragment that reaches
    /// `discard` is drawn too, with its record as it then stood.
    trace,
    /// The bits of a vec4: column `column_uniform` of the last value of the watches that `choice_uniform`
    /// names; or `never_ran` four times.
    paint,
    /// The `fault` flags of all that the fragment computed.
    faults,
    /// The answer to one of history.hpp's questions.
    history,
    /// Of the fragment stage: white, whatever it would have done. Of any other: every stage's usual record.
    outline,
};

constexpr const char* page_uniform = "glv_wanted_page";
constexpr const char* spares_uniform = "glv_spares";
constexpr const char* choice_uniform = "glv_choice";
constexpr const char* column_uniform = "glv_column";
constexpr const char* before_uniform = "glv_before";

constexpr std::size_t trace_outputs = told_texels;
constexpr std::size_t page_words = 4 * trace_outputs;

/// A NaN that no arithmetic makes.
constexpr std::uint32_t never_ran = 0x7FC5A5A5;

namespace fault {
constexpr std::uint32_t nan = 1, infinity = 2, nan_color = 4, infinite_color = 8;
} // namespace fault

struct Instrumented {
    RewrittenProgram program;
    Plan plan; ///< The same for the first three purposes, and empty for the rest.
};

/// Fails if the stage has more values than can be read back in reasonable time.
Result<Instrumented> instrument(const Program& program, const Variant& variant, int newest_version,
                                Purpose purpose, Stage stage);

/// Whether a stage that is instrumented so tells something of its own, and not its outputs.
constexpr bool tells(Purpose purpose) {
    return purpose < Purpose::outline;
}

/// The plan alone, but for its watch of the colour; empty if the program failed, or lacks the stage.
Plan plan_of(const Program& program, const Variant& variant, Stage stage);

/// Whether main() can reach a `discard`.
bool can_discard(const Program& program);

} // namespace glibview::glsl
