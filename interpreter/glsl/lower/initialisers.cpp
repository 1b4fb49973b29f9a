#include "glsl/lower/passes.hpp"
#include "glsl/lower/revision.hpp"
#include "glsl/semantics/lapses.hpp"

namespace glibview::glsl {
namespace {

/// In 4.10 a global's initialiser is constant. Any other becomes a function on the same line, which main()
/// calls: `vec3 k = uK;` gives `vec3 k; void glv_init_7() { k = uK; }`.
void defer_initialiser(const Lowering& job, Index index) {
    const Variable& variable = job.shader.variables[index];
    const Declaration& declaration = job.shader.declarations[variable.declaration];
    const TokenRange value = job.shader.expressions[variable.initialiser].tokens;
    const bool is_list_of_unknowns =
        job.shader.kind(value.begin) == tok::left_brace && innermost(variable.type).base == BaseType::unknown;
    if (!declaration.is_complete || variable.type.array_size < 0 || is_list_of_unknowns)
        return;
    give_size(job.shader, variable, variable.type.array_size, job.edits);
    job.edits.qualifiers(index); // Splits it from its neighbours.
    Index equals = value.begin - 1;
    while (job.shader.kind(equals) != tok::equal)
        --equals;
    job.edits.replace(equals, fmt::format("; void glv_init_{}() {{ {} =", index, job.edits.names[index]));
    job.edits.wrap({value.end, value.end + 1}, "", " }");
    job.edits.before_main.push_back(fmt::format("glv_init_{}();", index));
}

} // namespace

void lower_initialisers(const Lowering& job) {
    const Shader& shader = job.shader;
    for (Index i = 0; i < shader.variables.size(); ++i) {
        const Variable& variable = shader.variables[i];
        if (is_runtime_const(shader, variable))
            job.edits.qualifiers(i).remove({tok::kw_const});
        if (is_plain(variable, Storage::global) && variable.initialiser != none &&
            shader.expressions[variable.initialiser].is_runtime)
            defer_initialiser(job, i);
        // Also where no warning is certain: one branch may set it, or only some of its components.
        if (starts_undefined(shader, variable) && shader.declarations[variable.declaration].is_complete)
            job.edits.wrap(variable.declarator, "", " = " + zero_text(variable.type));
    }
}

} // namespace glibview::glsl
