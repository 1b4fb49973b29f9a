#include "glsl/semantics/constant_folder.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <cmath>

namespace glibview::glsl {
namespace {

std::optional<double> apply_arithmetic(tok::Kind symbol, double left, double right) {
    switch (symbol) {
    case tok::plus: return left + right;
    case tok::minus: return left - right;
    case tok::star: return left * right;
    case tok::slash: return right != 0 ? std::optional(left / right) : std::nullopt;
    default: return std::nullopt;
    }
}

} // namespace

std::optional<double> held_as(const Type& type, std::optional<double> number) {
    if (!number || type.components() != 1 || !(std::abs(*number) < 0x1p31))
        return std::nullopt;
    if (type.base == BaseType::float_ || type.base == BaseType::double_)
        return number;
    const bool fits =
        type.base == BaseType::integer || (type.base == BaseType::unsigned_integer && *number >= 0);
    return fits ? std::optional(std::trunc(*number)) : std::nullopt;
}

ConstantFolder::ConstantFolder(const Shader& shader, UniformValues uniforms)
    : shader_(shader), uniforms_(std::move(uniforms)), is_assigned_(shader.variables.size()) {
    for (const VariableUse& use : shader.uses)
        is_assigned_[use.variable] = is_assigned_[use.variable] || use.writes;
}

std::optional<double> ConstantFolder::component_of(Index expression) const {
    const Expression& value = shader_.ungrouped(expression);
    if (value.kind != Expression::Kind::constructor || !is_vector(value.type) || value.operands.empty())
        return number_of(expression);
    const std::optional<double> first = number_of(value.operands[0]);
    const auto is_equal = [&](Index operand) { return number_of(operand) == first; };
    return std::ranges::all_of(value.operands, is_equal) ? held_as({value.type.base}, first) : std::nullopt;
}

std::optional<double> ConstantFolder::number_of(Index expression) const {
    // Variables that are defined by one another could otherwise take exponential time.
    int steps_left = 100;
    return evaluate(expression, steps_left);
}

std::optional<double> ConstantFolder::evaluate(Index expression, int& steps_left) const {
    using enum Expression::Kind;
    const Expression& value = shader_.ungrouped(expression);
    if (value.value)
        return *value.value;
    if (--steps_left < 0)
        return std::nullopt;
    const auto operand = [&](std::size_t i) { return evaluate(value.operands[i], steps_left); };
    if (value.kind == literal) {
        const std::string_view text = shader_.text(value.token);
        return parse_number(text.substr(0, text.find_first_of("fF")));
    }
    if (value.kind == constructor && value.operands.size() == 1)
        return held_as(value.type, operand(0));
    if (value.kind == unary && shader_.kind(value.token) == tok::minus) {
        const auto number = operand(0);
        return number ? held_as(value.type, -*number) : std::nullopt;
    }
    if (value.kind == binary) {
        const auto left = operand(0);
        const auto right = operand(1);
        return left && right ? held_as(value.type, apply_arithmetic(shader_.kind(value.token), *left, *right))
                             : std::nullopt;
    }
    const Index named = value.kind == name ? shader_.variable_of(value) : none;
    if (named == none || is_assigned_[named])
        return std::nullopt;
    const Variable& variable = shader_.variables[named];
    if (variable.storage == Storage::uniform)
        return uniforms_ ? held_as(variable.type, uniforms_(variable.name)) : std::nullopt;
    return variable.initialiser != none ? held_as(variable.type, evaluate(variable.initialiser, steps_left))
                                        : std::nullopt;
}

} // namespace glibview::glsl
