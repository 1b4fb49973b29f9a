#pragma once

#include "glsl/lower/edits.hpp"
#include "glsl/lower/names.hpp"

#include <fmt/format.h>

// The lowering passes. Each reads a stage and adds edits to its tokens, and rewrite.cpp runs them in this
// order.
namespace glibview::glsl {

struct Lowering {
    const Program& program;
    const Shader& shader;
    const Variant& variant;
    bool replaces_outputs;
    Edits& edits;
};

// Names and declarations come first, since later passes write them into statements.
void lower_user_names(const Lowering& context);
void lower_legacy_names(const Lowering& context);
void lower_legacy_varyings(const Lowering& context);
void lower_interfaces(const Lowering& context);
void lower_fragment_outputs(const Lowering& context);
void lower_written_inputs(const Lowering& context);
void lower_older_syntax(const Lowering& context);
void lower_expressions(const Lowering& context);
void lower_initialisers(const Lowering& context);
void lower_fixed_function(const Lowering& context);
/// Returns where each guarded loop is.
std::vector<Location> guard_loops(const Lowering& context);

/// Adds a new main() that runs the edits' statements around the old one, whose name gets `mark`.
void wrap_main(const Shader& shader, char mark, Edits& edits);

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
void emit(const Shader& shader, const Edits& edits, RewrittenShader& rewritten);

/// Turns each of `stages` before the fragment stage, which were parsed as `core`, into a core vertex shader
/// that writes records. emulation.hpp says how they are run. `instrumented_stage` is the stage that defines
/// `debug_output_function`, or the fragment stage if no earlier one does.
Emulation emulate_stages(const Program& core, const Variant& variant, Stage instrumented_stage,
                         PerStage<std::optional<RewrittenShader>>& stages);

struct Recording {
    bool is_wanted = false;         ///< True to capture records even if no stage needs emulation.
    Stage teller = Stage::fragment; ///< See emulate_stages().
};

/// Turns core GLSL into GLSL ES 3.00, with the stages that ES lacks emulated.
void lower_to_es(const Variant& variant, const Recording& options, RewrittenProgram& rewritten);

} // namespace glibview::glsl
