#include "glsl/lint/errors/explain_error.hpp"
#include "glsl/lint/hints.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

bool repeats_a_letter(std::string_view swizzle) {
    return std::ranges::any_of(swizzle, [&](char letter) { return std::ranges::count(swizzle, letter) > 1; });
}

std::optional<ErrorExplanation> explain_read_only(const Shader& shader, const VariableUse& use) {
    const Variable& variable = shader.variables[use.variable];
    const bool is_const = variable.is_constant || (variable.storage == Storage::parameter &&
                                                   shader.has_qualifier(variable, tok::kw_const));
    if (variable.storage != Storage::uniform && !is_const)
        return std::nullopt;
    return ErrorExplanation{use.token,
                            fmt::format("'{}' is {}, which a shader can't change", shader.text(use.token),
                                        is_const ? "const" : "a uniform"),
                            copy_hint(shader, variable, use.token)};
}

} // namespace

std::optional<ErrorExplanation> explain_write_error(const Shader& shader, const Expression& target) {
    using enum Expression::Kind;
    const Expression* part = &target;
    for (; part->kind == member || part->kind == index || part->kind == group;
         part = &shader.operand(*part, 0)) {
        if (part->kind == member && is_vector(part->type) && is_vector(shader.operand(*part, 0).type) &&
            repeats_a_letter(shader.text(part->token)))
            return ErrorExplanation{part->token,
                                    fmt::format("'.{}' names a component twice, so it can't be changed",
                                                shader.text(part->token))};
    }
    if (part->kind == name)
        return part->use == none ? std::nullopt : explain_read_only(shader, shader.uses[part->use]);
    if (part->kind == invalid)
        return std::nullopt;
    return ErrorExplanation{target.tokens, "this is a value and not a variable, so it can't be changed"};
}

} // namespace glibview::glsl
