#include "glsl/lint/hints.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

/// The pattern of a swizzle of `vector`, such as "{0}.xy".
std::string swizzle_pattern(const Expression& vector, int count) {
    return (needs_brackets(vector) ? "({0})." : "{0}.") + std::string("xyz", static_cast<std::size_t>(count));
}

/// "; write 'vec3(x)'", for the pattern "vec3({0})".
Hint pattern_hint(const Shader& shader, const Expression& value, const std::string& pattern) {
    return Hint(fmt::format("; write '{}'", fmt::format(fmt::runtime(pattern), brief_text(shader, value))),
                pattern_fix(shader, value.tokens, pattern, value.tokens));
}

Hint truncation_hint(const Shader& shader, const Expression& value, const Type& wanted) {
    const std::string pattern = swizzle_pattern(value, wanted.rows);
    if (value.type.base != wanted.base)
        return pattern_hint(shader, value, fmt::format("{}({})", to_string(wanted), pattern));
    if (needs_brackets(value))
        return pattern_hint(shader, value, pattern);
    return Hint(is_scalar(wanted) ? "; take one component, such as its '.x'"
                                  : fmt::format("; take its '{}'", pattern.substr(pattern.find('.'))),
                swizzle_fix(shader, value, wanted.rows));
}

/// "copy", or "copy2" and so on if the shader already has that name.
std::string unused_copy_name(const Shader& shader) {
    std::set<std::string_view> taken;
    for (const Token& token : shader.tokens) {
        if (token.text.starts_with("copy"))
            taken.insert(token.text);
    }
    std::string name = "copy";
    for (int number = 2; taken.contains(name) || shader.macro_names.contains(name); ++number)
        name = fmt::format("copy{}", number);
    return name;
}

} // namespace

std::string with_article(const Type& type) {
    const std::string name = to_string(type);
    return (name.starts_with('i') ? "an " : "a ") + name;
}

std::string_view brief_text(const Shader& shader, const Expression& expression) {
    constexpr std::size_t longest = 30;
    const std::string_view text = shader.where(expression.tokens).text();
    return text.size() <= longest && text.find_first_of("\r\n") == std::string_view::npos ? text : "...";
}

Hint conversion_hint(const Shader& shader, const Expression& value, const Type& wanted) {
    const Type& given = value.type;
    if (!is_numeric(given) || !is_numeric(wanted) || is_matrix(given) != is_matrix(wanted))
        return {};
    if (is_vector(given) && given.rows > wanted.rows)
        return truncation_hint(shader, value, wanted);
    std::string padding;
    for (int row = given.rows; is_vector(given) && row < wanted.rows; ++row)
        padding += row == 3 ? ", 1." : ", 0.";
    return pattern_hint(shader, value, to_string(wanted) + "({0}" + padding + ")");
}

Fixes swizzle_fix(const Shader& shader, const Expression& vector, int count) {
    return pattern_fix(shader, vector.tokens, swizzle_pattern(vector, count), vector.tokens);
}

Hint copy_hint(const Shader& shader, const Variable& variable, Index token) {
    if (variable.type.array_size != 0)
        return Hint("; change a copy");
    const std::string name = unused_copy_name(shader);
    const std::string code = fmt::format("{} {} = {};", to_string(variable.type), name, shader.text(token));
    Hint hint(fmt::format("; change a copy: '{}'", code));

    // The copy is a local variable, so it can stand in for the original only within one function.
    std::set<Index> users;
    for (const VariableUse& use : shader.uses) {
        if (&shader.variables[use.variable] == &variable)
            users.insert(use.function);
    }
    if (users.size() != 1 || users.contains(none) || variable.block != none)
        return hint;
    const Index body = shader.functions[*users.begin()].body;
    if (body == none)
        return hint;
    const Index before_copy = variable.storage == Storage::local
                                  ? shader.declarations[variable.declaration].tokens.end - 1
                                  : shader.statements[body].tokens.begin;
    hint.fixes = FixBuilder(shader, fmt::format("Add '{}', and use the copy", code))
                     .insert_line_after(before_copy, code)
                     .replace_uses(variable, name)
                     .build();
    return hint;
}

bool needs_brackets(const Expression& expression) {
    using enum Expression::Kind;
    return expression.kind == binary || expression.kind == ternary || expression.kind == assignment;
}

} // namespace glibview::glsl
