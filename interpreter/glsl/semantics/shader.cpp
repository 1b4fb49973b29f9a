#include "glsl/semantics/shader.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace glibview::glsl {

const Expression& Shader::ungrouped(Index expression) const {
    while (expressions[expression].kind == Expression::Kind::group)
        expression = expressions[expression].operands[0];
    return expressions[expression];
}

std::optional<int> Shader::element_used(const VariableUse& use) const {
    std::optional<int> innermost;
    for (Index part = use.expression; part != none && !expressions[part].operands.empty();
         part = expressions[part].operands[0]) {
        if (expressions[part].kind == Expression::Kind::index)
            innermost = operand(expressions[part], 1).value;
    }
    return variables[use.variable].type.array_size == 0 ? std::nullopt : innermost;
}

Index Shader::find_qualifier(const Declaration& declaration, tok::Kind qualifier) const {
    const auto found =
        std::ranges::find(declaration.qualifiers, qualifier, [&](Index token) { return kind(token); });
    return found == declaration.qualifiers.end() ? none : *found;
}

bool Shader::has_qualifier(const Variable& variable, tok::Kind qualifier) const {
    return variable.declaration != none &&
           find_qualifier(declarations[variable.declaration], qualifier) != none;
}

std::optional<int> Shader::layout_value(const Variable& variable, std::string_view name) const {
    const syntax::LayoutItem* item = find_layout(declarations[variable.declaration], name);
    return item && item->expression != none ? expressions[item->expression].value : std::nullopt;
}

const syntax::LayoutItem* Shader::find_stage_layout(Storage storage, std::string_view name) const {
    for (const Declaration& declaration : declarations) {
        if (declaration.storage != storage || declaration.kind != Declaration::Kind::defaults)
            continue;
        if (const syntax::LayoutItem* item = find_layout(declaration, name))
            return item;
    }
    return nullptr;
}

const Variable* Shader::find_built_in(std::string_view name) const {
    const auto found = built_ins.find(name);
    return found == built_ins.end() ? nullptr : &variables[found->second];
}

/// Desktop GLSL ignores the letter case of layout qualifiers.
const syntax::LayoutItem* find_layout(const Declaration& declaration, std::string_view name) {
    const auto found = std::ranges::find_if(declaration.layout, [&](const syntax::LayoutItem& item) {
        return equal_ignoring_case(item.name, name);
    });
    return found == declaration.layout.end() ? nullptr : &*found;
}

bool is_user_variable(const Variable& variable, Storage storage) {
    return variable.storage == storage && !variable.built_in && variable.block == none;
}

bool is_unknown_name(const Shader& shader, const Expression& expression) {
    if (expression.kind == Expression::Kind::name)
        return expression.use == none;
    if (expression.kind == Expression::Kind::call)
        return expression.function == none && !expression.built_in;
    if (expression.kind != Expression::Kind::member)
        return false;
    const Type& owner = shader.operand(expression, 0).type;
    return structure_of(owner) && owner.array_size == 0 &&
           !owner.definition->find(shader.text(expression.token));
}

} // namespace glibview::glsl
