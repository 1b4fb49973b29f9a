#include "glsl/lower/passes.hpp"
#include "glsl/lower/reparse.hpp"
#include "glsl/semantics/nonconforming.hpp"

namespace glibview::glsl {
namespace {

/// In 4.10 a global's initialiser is constant. Any other becomes a function on the same line, which main()
/// calls: `vec3 k = uK;` gives `vec3 k; void glv_init_7() { k = uK; }`.
void defer_initialiser(const LoweringContext& context, Index index) {
    const Variable& variable = context.shader.variables[index];
    const Declaration& declaration = context.shader.declarations[variable.declaration];
    const TokenRange value = context.shader.expressions[variable.initialiser].tokens;
    const bool is_list_of_unknowns = context.shader.kind(value.begin) == tok::left_brace &&
                                     innermost(variable.type).base == BaseType::unknown;
    if (!declaration.is_complete || variable.type.array_size < 0 || is_list_of_unknowns)
        return;
    set_array_size(context.shader, variable, variable.type.array_size, context.edits);
    context.edits.qualifiers(index); // This splits the declaration from its neighbours.
    Index equals = value.begin - 1;
    while (context.shader.kind(equals) != tok::equal)
        --equals;
    context.edits.replace(equals,
                          fmt::format("; void glv_init_{}() {{ {} =", index, context.edits.names[index]));
    context.edits.wrap({value.end, value.end + 1}, "", " }");
    context.edits.before_main.push_back(fmt::format("glv_init_{}();", index));
}

} // namespace

void lower_initialisers(const LoweringContext& context) {
    const Shader& shader = context.shader;
    for (Index i = 0; i < shader.variables.size(); ++i) {
        const Variable& variable = shader.variables[i];
        if (is_runtime_const(shader, variable))
            context.edits.qualifiers(i).remove({tok::kw_const});
        if (is_user_variable(variable, Storage::global) && variable.initialiser != none &&
            shader.expressions[variable.initialiser].is_runtime)
            defer_initialiser(context, i);
        // A variable is zeroed even where lint gives no warning, since only one branch may set it, or only
        // some of its components.
        if (starts_undefined(shader, variable) && shader.declarations[variable.declaration].is_complete)
            context.edits.wrap(variable.declarator, "", " = " + zero_text(variable.type));
    }
}

} // namespace glibview::glsl
