#include "glsl/lint/causes/causes.hpp"
#include "glsl/lint/phrases.hpp"

#include <fmt/format.h>

namespace glibview::glsl {
namespace {

std::optional<Cause> check_qualifiers(const Shader& shader, const Variable& variable) {
    const Declaration& declaration = shader.declarations[variable.declaration];
    const auto find = [&](tok::Kind word) { return shader.find_qualifier(declaration, word); };
    for (const tok::Kind word :
         {tok::kw_uniform, tok::kw_in, tok::kw_out, tok::kw_varying, tok::kw_attribute}) {
        if (variable.storage == Storage::local && find(word) != none)
            return Cause{find(word),
                         fmt::format("'{}' can't stand in a function; move this declaration above it",
                                     tok::spellings[word])};
    }
    if (shader.stage != Stage::vertex && find(tok::kw_attribute) != none)
        return Cause{find(tok::kw_attribute),
                     "only a vertex shader has attributes; pass this on in an 'out' variable"};

    const bool is_input = is_plain(variable, Storage::input);
    if (!is_input && !is_plain(variable, Storage::output))
        return std::nullopt;
    const BaseType base = variable.type.base;
    if (base == BaseType::boolean)
        return Cause{variable.token, "a bool can't pass between shaders; use a float, or a 'flat' int"};
    if (variable.initialiser != none)
        return Cause{variable.token,
                     fmt::format("'{}' passes between shaders, so it can't have an initialiser; {}",
                                 variable.name, is_input ? "remove that" : "assign it in main()")};
    if (!is_input || shader.stage == Stage::vertex)
        return std::nullopt;
    if (shader.stage != Stage::fragment && variable.type.array_size == 0 && find(tok::kw_patch) == none) {
        const bool lacks_index =
            variable.is_read() && shader.kind(variable.first_read + 1) != tok::left_bracket;
        return Cause{variable.token,
                     fmt::format("a {0} shader gets one '{1}' for each vertex; write '{1}[]'{2}",
                                 stage_names[shader.stage], variable.name,
                                 lacks_index
                                     ? fmt::format(" here, and choose one, as in '{}[0]', where it is read",
                                                   variable.name)
                                     : "")};
    }
    if (shader.stage == Stage::fragment && find(tok::kw_flat) == none &&
        (base == BaseType::integer || base == BaseType::unsigned_integer)) {
        return Cause{variable.token,
                     fmt::format("{} can't be interpolated; declare '{}' as 'flat' in both shaders",
                                 with_article(variable.type), variable.name)};
    }
    return std::nullopt;
}

} // namespace

bool hides_built_in(const Variable& variable) {
    return is_plain(variable, Storage::local) && variable.name.starts_with("gl_");
}

std::optional<Cause> find_declaration_cause(const Shader& shader, TokenRange range) {
    for (const Variable& variable : shader.variables) {
        if (variable.built_in || !range.contains(variable.token) || variable.storage == Storage::member)
            continue;
        // Two variables are in the same scope if their scopes end together.
        const Variable* earlier = variable.hides == none ? nullptr : &shader.variables[variable.hides];
        if (earlier && earlier->function == variable.function && earlier->scope.end == variable.scope.end) {
            return Cause{variable.token, fmt::format("'{}' is already declared, on line {}{}", variable.name,
                                                     shader.where(earlier->token).line(),
                                                     variable.storage == Storage::local
                                                         ? "; to assign to it, leave out the type"
                                                         : "")};
        }
        if (hides_built_in(variable)) {
            return Cause{variable.token,
                         find_built_in(variable.name, shader.stage)
                             ? fmt::format("'{}' is built in; to assign to it, leave out the '{}'",
                                           variable.name, to_string(variable.type))
                             : "names that start with 'gl_' belong to GLSL; choose another"};
        }
        if (auto cause = check_qualifiers(shader, variable))
            return cause;
    }
    return std::nullopt;
}

} // namespace glibview::glsl
