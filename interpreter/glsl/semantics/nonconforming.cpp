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

std::vector<Index> values_in_brackets(const Shader& shader, const Expression& group) {
    using Kind = Expression::Kind;
    const auto is_comma = [&](Index expression) {
        return shader.expressions[expression].kind == Kind::binary &&
               shader.kind(shader.expressions[expression].token) == tok::comma;
    };
    if (group.kind != Kind::group || !is_comma(group.operands[0]))
        return {};
    std::vector<Index> values;
    Index rest = group.operands[0];
    for (; is_comma(rest); rest = shader.expressions[rest].operands[0])
        values.push_back(shader.expressions[rest].operands[1]);
    values.push_back(rest);
    std::ranges::reverse(values);
    for (std::vector<Index> pending(values.begin(), values.end() - 1); !pending.empty();) {
        const Expression& part = shader.expressions[pending.back()];
        pending.pop_back();
        if ((part.use != none && shader.uses[part.use].writes) || (part.kind == Kind::call && !part.built_in))
            return {};
        pending.insert(pending.end(), part.operands.begin(), part.operands.end());
    }
    return values;
}

} // namespace glibview::glsl
