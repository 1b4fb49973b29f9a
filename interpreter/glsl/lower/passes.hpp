#pragma once

#include "glsl/lower/edits.hpp"
#include "glsl/lower/names.hpp"

#include <fmt/format.h>

// Lowering rewrites a shader as GLSL that a core profile accepts: gl_Vertex becomes a declared input, for
// example. Each pass below reads one stage, and adds edits to its tokens. No pass reports a problem.
// rewrite.cpp runs the passes in the order of this file.
namespace glibview::glsl {

struct LoweringContext {
    const ShaderProgram& program;
    const Shader& shader;
    const ShaderVariant& variant;
    bool replaces_outputs;
    TokenEdits& edits;
};

// Names and declarations come first, since later passes write them into statements.
void lower_user_names(const LoweringContext& context);
void lower_legacy_names(const LoweringContext& context);
void lower_legacy_varyings(const LoweringContext& context);
void lower_interfaces(const LoweringContext& context);
void lower_fragment_outputs(const LoweringContext& context);
void lower_written_inputs(const LoweringContext& context);
void lower_older_syntax(const LoweringContext& context);
void lower_expressions(const LoweringContext& context);
void lower_initialisers(const LoweringContext& context);
void lower_undefined_results(const LoweringContext& context);
void lower_fixed_function(const LoweringContext& context);
/// Returns where each guarded loop is.
std::vector<Location> guard_loops(const LoweringContext& context);

/// Adds a new main() that runs the edits' statements around the old one, whose name gets `mark`.
void wrap_main(const Shader& shader, char mark, TokenEdits& edits);

/// True for a sampler or a uniform block, whose layout(binding = n) the driver never sees.
inline bool is_bound_by_renderer(const Declaration& declaration) {
    return declaration.storage == Storage::uniform && (declaration.is_block || sampler_of(declaration.type));
}

/// True for the pragma "STDGL invariant(all)", which lowering turns into qualifiers.
inline bool makes_all_invariant(std::string_view pragma) {
    return pragma.starts_with("STDGL") && pragma.find("invariant") != std::string_view::npos;
}

/// Sets the rewritten shader's version, and says which feature decided it.
void choose_version(const Shader& shader, int newest_version, RewrittenShader& rewritten);

/// Applies finished edits to the shader's tokens, and sets the `text` and `lines` of `rewritten`.
void emit(const Shader& shader, const TokenEdits& edits, RewrittenShader& rewritten);

/// Turns each of `stages` before the fragment stage, which were parsed as `core`, into a core vertex shader
/// that writes records. emulation.hpp says how they are run. `instrumented_stage` is the stage that defines
/// `debug_output_function`, or the fragment stage if no earlier one does.
Emulation emulate_stages(const ShaderProgram& core, const ShaderVariant& variant,
                         scene::Stage instrumented_stage,
                         scene::PerStage<std::optional<RewrittenShader>>& stages);

struct TransformFeedbackOptions {
    bool is_forced = false; ///< True to capture records even if no stage needs emulation.
    scene::Stage instrumented_stage = scene::Stage::fragment; ///< See emulate_stages().
};

/// Turns core GLSL into GLSL ES 3.00, with the stages that ES lacks emulated.
void lower_to_es(const ShaderVariant& variant, const TransformFeedbackOptions& options,
                 RewrittenProgram& rewritten);

} // namespace glibview::glsl
