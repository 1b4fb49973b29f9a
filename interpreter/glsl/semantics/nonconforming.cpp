#include "glsl/semantics/nonconforming.hpp"

#include <algorithm>

namespace glibview::glsl {

bool lacks_point(std::string_view literal) {
    return (literal.ends_with('f') || literal.ends_with('F')) &&
           literal.find_first_not_of("0123456789") == literal.size() - 1;
}

bool is_scalar_swizzle(const Shader& shader, const Expression& member) {
    return member.kind == Expression::Kind::member && is_numeric(member.type) &&
           is_scalar(shader.operand(member, 0).type) &&
           shader.text(member.token).find_first_not_of("xrs") == std::string_view::npos;
}

bool is_runtime_const(const Shader& shader, const Variable& variable) {
    return variable.initialiser != none && !variable.is_constant &&
           shader.has_qualifier(variable, tok::kw_const);
}

bool starts_undefined(const Shader& shader, const Variable& variable) {
    const auto is_about_precision = [&](Index qualifier) {
        return tok::precisions.contains(shader.kind(qualifier)) || shader.kind(qualifier) == tok::kw_precise;
    };
    return (is_user_variable(variable, Storage::local) || is_user_variable(variable, Storage::global)) &&
           variable.initialiser == none && variable.is_read() && is_numeric(variable.type) &&
           std::ranges::all_of(shader.declarations[variable.declaration].qualifiers, is_about_precision);
}

std::map<Index, Index> written_inputs(const Shader& shader) {
    std::map<Index, Index> first_writes;
    for (const VariableUse& use : shader.uses) {
        if (use.writes && shader.variables[use.variable].storage == Storage::input)
            first_writes.emplace(use.variable, use.token);
    }
    return first_writes;
}

bool can_be_copied(const Variable& input) {
    if (input.built_in &&
        (input.built_in->kind == BuiltIn::Kind::geometry_input || input.type.array_size < 0))
        return false;
    return is_numeric(input.type.array_size != 0 ? element_of(input.type) : input.type);
}

} // namespace glibview::glsl
