#pragma once

#include "glsl/lower/edits.hpp"
#include "glsl/lower/names.hpp"

#include <fmt/format.h>

// Each pass reads a stage and adds edits. rewrite.cpp runs them in this order.
namespace glibview::glsl {

struct Lowering {
    const Program& program;
    const Shader& shader;
    const Variant& variant;
    bool replaces_outputs;
    Edits& edits;
};

// Names and declarations come first, since later passes write them into statements.
void lower_user_names(const Lowering& job);
void lower_legacy_names(const Lowering& job);
void lower_legacy_varyings(const Lowering& job);
void lower_interfaces(const Lowering& job);
void lower_fragment_outputs(const Lowering& job);
void lower_written_inputs(const Lowering& job);
void lower_older_syntax(const Lowering& job);
void lower_expressions(const Lowering& job);
void lower_initialisers(const Lowering& job);
void lower_fixed_function(const Lowering& job);
/// Returns where each guarded loop is.
std::vector<Location> guard_loops(const Lowering& job);

/// Has a new main() run the edits' statements around the old one, whose name gets `mark`.
void wrap_main(const Shader& shader, char mark, Edits& edits);

/// A sampler or a uniform block, whose layout(binding = n) the driver never sees.
inline bool is_bound_by_renderer(const Declaration& declaration) {
    return declaration.storage == Storage::uniform && (declaration.is_block || sampler_of(declaration.type));
}

/// "STDGL invariant(all)", which becomes qualifiers.
inline bool makes_all_invariant(std::string_view pragma) {
    return pragma.starts_with("STDGL") && pragma.find("invariant") != std::string_view::npos;
}

/// Sets the rewritten shader's version, and says which feature decided it.
void choose_version(const Shader& shader, int newest_version, RewrittenShader& rewritten);

/// Sets its `text` and `lines`: the shader's tokens with finished edits.
void emit(const Shader& shader, const Edits& edits, RewrittenShader& rewritten);

} // namespace glibview::glsl
