#include "glsl/lint/errors/explain_error.hpp"
#include "glsl/lint/hints.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

Fixes move_above_function_fix(const Shader& shader, const Declaration& declaration) {
    FixBuilder fix(shader, "Move the declaration above the function");
    return fix.declare_above(declaration.tokens.begin, fix.quote(declaration.tokens))
        .remove(declaration.tokens)
        .build();
}

/// Removes the initialiser of an input, or moves that of an output to the start of main().
Fixes initialiser_fix(const Shader& shader, const Variable& variable) {
    const TokenRange value = shader.expressions[variable.initialiser].tokens;
    const bool is_input = variable.storage == Storage::input;
    FixBuilder fix(shader, is_input ? "Remove the initialiser" : "Assign the value in main()");
    fix.replace(variable.declarator, std::string(fix.quote({variable.token, value.begin - 1})));
    if (is_input)
        return fix.build();
    if (shader.main == none || shader.functions[shader.main].body == none)
        return {};
    return fix
        .insert_line_after(shader.statements[shader.functions[shader.main].body].tokens.begin,
                           fmt::format("{} = {};", variable.name, fix.quote(value)))
        .build();
}

/// Makes an input an array. Each use that has no index takes the first vertex.
Fixes input_array_fix(const Shader& shader, const Variable& variable) {
    FixBuilder fix(shader, fmt::format("Write '{}[]'", variable.name));
    fix.insert_after(variable.token, "[]");
    for (const VariableUse& use : shader.uses) {
        if (&shader.variables[use.variable] == &variable && shader.kind(use.token + 1) != tok::left_bracket)
            fix.insert_after(use.token, "[0]");
    }
    return fix.build();
}

/// Makes an input flat, and the output that feeds it too.
Hint flat_hint(const Shader& shader, const Variable& input) {
    FixBuilder fix(shader, "Add 'flat'");
    const auto add_flat = [&](const Shader& stage, const Variable& variable) {
        const Indices qualifiers = stage.declarations[variable.declaration].qualifiers;
        fix.in(stage).insert_before(qualifiers.empty() ? none : qualifiers.front(), "flat ");
    };
    add_flat(shader, input);
    std::vector<RelatedPlace> related;
    if (input.linked_variable && !shader.producer->has_qualifier(*input.linked_variable, tok::kw_flat)) {
        add_flat(*shader.producer, *input.linked_variable);
        related.push_back(
            {shader.producer->where(input.linked_variable->token), "the output is declared here"});
    }
    return Hint("", fix.build(), related);
}

/// Lowering makes a plain global of an input that nothing feeds, and of an output that can't be drawn.
bool becomes_global(const Shader& shader, const Variable& variable) {
    if (variable.storage == Storage::input || shader.stage != scene::Stage::fragment)
        return variable.is_unwritten_input;
    const Variable* color = shader.find_built_in("gl_FragColor");
    const Variable* data = shader.find_built_in("gl_FragData");
    return (color && color->is_written()) || (data && data->is_written());
}

std::optional<ErrorExplanation> check_qualifiers(const Shader& shader, const Variable& variable) {
    const Declaration& declaration = shader.declarations[variable.declaration];
    const auto find = [&](tok::Kind word) { return shader.find_qualifier(declaration, word); };
    for (const tok::Kind word :
         {tok::kw_uniform, tok::kw_in, tok::kw_out, tok::kw_varying, tok::kw_attribute}) {
        if (variable.storage == Storage::local && find(word) != none)
            return ErrorExplanation{
                find(word),
                fmt::format("'{}' can't be used in a function; move this declaration above it",
                            tok::spellings[word]),
                move_above_function_fix(shader, declaration)};
    }
    if (shader.stage != scene::Stage::vertex && find(tok::kw_attribute) != none)
        return ErrorExplanation{find(tok::kw_attribute),
                                "only a vertex shader has attributes; pass this on in an 'out' variable"};

    const bool is_input = is_user_variable(variable, Storage::input);
    if ((!is_input && !is_user_variable(variable, Storage::output)) || becomes_global(shader, variable))
        return std::nullopt;
    const BaseType base = variable.type.base;
    if (base == BaseType::boolean)
        return ErrorExplanation{variable.token,
                                "a bool can't pass between shaders; use a float, or a 'flat' int"};
    if (variable.initialiser != none)
        return ErrorExplanation{
            variable.token,
            fmt::format("'{}' passes between shaders, so it can't have an initialiser; {}", variable.name,
                        is_input ? "remove the initialiser" : "assign it in main()"),
            initialiser_fix(shader, variable)};
    if (!is_input || shader.stage == scene::Stage::vertex)
        return std::nullopt;
    if (shader.stage != scene::Stage::fragment && variable.type.array_size == 0 &&
        find(tok::kw_patch) == none) {
        const bool lacks_index =
            variable.is_read() && shader.kind(variable.first_read + 1) != tok::left_bracket;
        return ErrorExplanation{
            variable.token,
            fmt::format("a {0} shader gets one '{1}' for each vertex; write '{1}[]'{2}",
                        scene::stage_names[shader.stage], variable.name,
                        lacks_index ? fmt::format(" here, and choose one, as in '{}[0]', where it is read",
                                                  variable.name)
                                    : ""),
            input_array_fix(shader, variable)};
    }
    if (shader.stage == scene::Stage::fragment && find(tok::kw_flat) == none &&
        (base == BaseType::integer || base == BaseType::unsigned_integer)) {
        return ErrorExplanation{
            variable.token,
            fmt::format("{} can't be interpolated; declare '{}' as 'flat' in both shaders",
                        with_article(variable.type), variable.name),
            flat_hint(shader, variable)};
    }
    return std::nullopt;
}

std::optional<ErrorExplanation> check_redeclaration(const Shader& shader, const Variable& variable) {
    if (variable.shadowed_variable == none)
        return std::nullopt;
    const Variable& earlier = shader.variables[variable.shadowed_variable];
    // Two variables are in the same scope if their scopes end together. But a loop's heading starts a scope
    // that may end with another, and so did a function's body before GLSL 1.30.
    const Index start = shader.declarations[variable.declaration].tokens.begin;
    const bool starts_scope = variable.storage == Storage::local &&
                              (shader.kind(start - 1) == tok::left_paren ||
                               (earlier.storage == Storage::parameter && shader.language_version() < 130));
    const bool gives_size = earlier.type.array_size < 0 && variable.type.array_size != 0;
    if (starts_scope || gives_size || earlier.function != variable.function ||
        earlier.scope.end != variable.scope.end)
        return std::nullopt;
    const Location first = shader.where(earlier.token);
    Hint hint = variable.storage == Storage::local
                    ? Hint("; to assign to it, leave out the type", remove_type_fix(shader, variable))
                    : Hint();
    if (variable.type != earlier.type)
        hint.fixes.clear();
    hint.related.push_back({first, "the first declaration is here"});
    return ErrorExplanation{variable.token,
                            fmt::format("'{}' is already declared, on line {}", variable.name, first.line()),
                            hint};
}

std::optional<ErrorExplanation> check_declared_type(const Shader& shader, const Variable& variable) {
    const Declaration& declaration = shader.declarations[variable.declaration];
    const bool is_plain = variable.storage == Storage::local || variable.storage == Storage::global;
    if (variable.type.base == BaseType::void_)
        return ErrorExplanation{variable.token,
                                fmt::format("'{}' is a variable, so it can't be void", variable.name)};
    if (is_plain && shader.has_qualifier(variable, tok::kw_flat))
        return ErrorExplanation{shader.find_qualifier(declaration, tok::kw_flat),
                                "only an 'in' or an 'out' variable can be 'flat'"};
    if (is_plain && variable.initialiser == none && shader.has_qualifier(variable, tok::kw_const))
        return ErrorExplanation{variable.token,
                                fmt::format("'{}' is const, so it needs its value here", variable.name)};
    if (is_plain && sampler_of(variable.type) && variable.initialiser == none &&
        declaration.qualifiers.empty())
        return ErrorExplanation{
            variable.token, fmt::format("{} must be a uniform", with_article(variable.type)),
            variable.storage == Storage::global ? prepend_fix(shader, declaration.tokens.begin, "uniform ")
                                                : Fixes()};
    if (variable.type.array_size >= 0)
        return std::nullopt;
    const auto declarator =
        std::ranges::find(declaration.declarators, variable.token, &syntax::Declarator::name);
    for (const Index index : declarator == declaration.declarators.end() ? Indices() : declarator->sizes) {
        const Expression* size = index == none ? nullptr : &shader.expressions[index];
        if (size && (size->is_runtime || size->type.base == BaseType::float_ || size->value.value_or(1) < 1))
            return ErrorExplanation{size->tokens,
                                    "the size of an array must be a constant int that is at least 1"};
    }
    return std::nullopt;
}

} // namespace

bool shadows_built_in(const Variable& variable) {
    return is_user_variable(variable, Storage::local) && variable.name.starts_with("gl_");
}

std::optional<ErrorExplanation> explain_declaration_error(const Shader& shader, const Variable& variable) {
    if (variable.built_in || variable.token == none || variable.storage == Storage::member)
        return std::nullopt;
    if (auto explanation = check_redeclaration(shader, variable))
        return explanation;
    if (shadows_built_in(variable) && find_built_in(variable.name, shader.stage))
        return ErrorExplanation{variable.token,
                                fmt::format("'{}' is built in; to assign to it, leave out the '{}'",
                                            variable.name, to_string(variable.type)),
                                remove_type_fix(shader, variable)};
    if (shadows_built_in(variable))
        return ErrorExplanation{variable.token, "names that start with 'gl_' belong to GLSL; choose another"};
    const auto explanation = check_qualifiers(shader, variable);
    return explanation ? explanation : check_declared_type(shader, variable);
}

} // namespace glibview::glsl
