#pragma once

#include "glsl/inspect/plan.hpp"

// A shader can't print, so the debugger instruments it: it compiles a copy with added code that records the
// shader's values, and writes them in place of the usual outputs. plan.hpp chooses the values to record, and
// debug/ draws with the copy and reads the values back.
namespace glibview::glsl {

/// Selects the debug data that replaces the shader's outputs. The data is written as uvec4, which all of
/// OpenGL 4.1 can draw to, so the bits come back exactly. Uniforms choose the values, so each mode is
/// compiled only once.
enum class InstrumentMode {
    /// The words of page `page_uniform` of the record. With `keep_discarded_uniform`, a fragment that reaches
    /// `discard` is drawn too, with its record as it then stood.
    trace,
    /// The bits of a vec4: column `column_uniform` of the last value of the watches that `selector_uniform`
    /// names; or `never_ran` four times.
    overlay,
    /// The `fault` flags, which say whether any value that the fragment computed was NaN or infinite.
    nan_check,
    /// The answer to a TraceQuery. See history.hpp.
    history,
    /// The fragment stage draws white, whatever it would have done. For any other stage, every stage writes
    /// its usual record.
    outline,
};

constexpr const char* page_uniform = "glv_wanted_page";
constexpr const char* keep_discarded_uniform = "glv_keeps_discarded";
constexpr const char* selector_uniform = "glv_selector";
constexpr const char* column_uniform = "glv_column";
constexpr const char* before_uniform = "glv_before";

constexpr std::size_t trace_outputs = debug_output_texels;
constexpr std::size_t page_words = 4 * trace_outputs;

/// A NaN that no arithmetic makes.
constexpr std::uint32_t never_ran = 0x7FC5A5A5;

namespace fault {
constexpr std::uint32_t nan = 1, infinity = 2, nan_color = 4, infinite_color = 8;
} // namespace fault

struct InstrumentationResult {
    RewrittenProgram program;
    /// The trace, overlay and NaN-check modes have equal plans. The other modes have an empty one.
    InstrumentationPlan plan;
};

/// Fails if the stage has more values than can be read back in reasonable time.
Result<InstrumentationResult> instrument(const ShaderProgram& program, const ShaderVariant& variant,
                                         int newest_version, InstrumentMode mode, scene::Stage stage);

/// Whether the mode replaces a stage's outputs by debug data.
constexpr bool writes_debug_output(InstrumentMode mode) {
    return mode < InstrumentMode::outline;
}

/// Makes a stage's plan without rewriting it. The plan lacks the watch of the colour, and is empty if the
/// program failed or has no such stage.
InstrumentationPlan plan_of(const ShaderProgram& program, const ShaderVariant& variant, scene::Stage stage);

/// Whether main() can reach a `discard`.
bool can_discard(const ShaderProgram& program);

} // namespace glibview::glsl
