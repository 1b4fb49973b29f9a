#include "glsl/lint/phrases.hpp"

#include <fmt/format.h>

namespace glibview::glsl {
namespace {

std::string shortening_advice(const Expression& value, std::string_view text, const Type& wanted) {
    using enum Expression::Kind;
    const std::string_view letters = std::string_view("xyz").substr(0, static_cast<std::size_t>(wanted.rows));
    const bool needs_brackets = value.kind == binary || value.kind == ternary || value.kind == assignment;
    const std::string swizzled =
        needs_brackets ? fmt::format("({}).{}", text, letters) : fmt::format("{}.{}", text, letters);
    if (value.type.base != wanted.base)
        return fmt::format("; write '{}({})'", to_string(wanted), swizzled);
    if (needs_brackets)
        return fmt::format("; write '{}'", swizzled);
    return is_scalar(wanted) ? "; take one component, such as its '.x'"
                             : fmt::format("; take its '.{}'", letters);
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

std::string conversion_advice(const Shader& shader, const Expression& value, const Type& wanted) {
    const Type& given = value.type;
    if (!is_numeric(given) || !is_numeric(wanted) || is_matrix(given) != is_matrix(wanted))
        return "";
    const std::string_view text = brief_text(shader, value);
    if (is_vector(given) && given.rows > wanted.rows)
        return shortening_advice(value, text, wanted);
    std::string padding;
    for (int row = given.rows; is_vector(given) && row < wanted.rows; ++row)
        padding += row == 3 ? ", 1." : ", 0.";
    return fmt::format("; write '{}({}{})'", to_string(wanted), text, padding);
}

std::string copying_advice(std::string_view name, const Type& type) {
    return type.array_size == 0 ? fmt::format("change a copy: '{} copy = {};'", to_string(type), name)
                                : "change a copy";
}

} // namespace glibview::glsl
