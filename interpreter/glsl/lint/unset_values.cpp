#include "glsl/lint/checks.hpp"
#include "glsl/semantics/fragment_outputs.hpp"

#include <algorithm>

// Warnings about uninitialised values.
// Such a value happens to work on some drivers, and is garbage on others.
namespace glibview::glsl {
namespace {

/// For each variable, the first token that gives it a value without using its old value, as `+=` does.
std::vector<Index> find_starts(const Shader& shader) {
    const std::vector<VariableUse>& uses = shader.uses;
    std::vector<bool> builds(uses.size());
    for (const Expression& change : shader.expressions) {
        if (change.kind != Expression::Kind::assignment && change.kind != Expression::Kind::increment)
            continue;
        const Index target = shader.operand(change, 0).use;
        for (Index i = target; i < uses.size() && uses[i].token < change.tokens.end; ++i) {
            if (uses[i].reads && uses[i].variable == uses[target].variable)
                builds[target] = true;
        }
    }
    std::vector<Index> starts(shader.variables.size(), none);
    for (Index i = 0; i < uses.size(); ++i) {
        if (uses[i].writes && !builds[i])
            starts[uses[i].variable] = std::min(starts[uses[i].variable], uses[i].token);
    }
    return starts;
}

/// For each token, whether it is in a loop, where what is written later may have run earlier.
std::vector<bool> find_looped(const Shader& shader) {
    std::vector<bool> looped(shader.tokens.size());
    for (const Statement& loop : shader.statements) {
        if (loop.is_loop())
            std::fill(looped.begin() + loop.tokens.begin, looped.begin() + loop.tokens.end, true);
    }
    return looped;
}

Hint unset_variable_hint(const Shader& shader, const Variable& variable) {
    if (Hint hint = shadowing_hint(shader, variable); !hint.text.empty())
        return hint;
    const std::vector<RelatedPlace> declared{
        {shader.where(variable.token), fmt::format("'{}' is declared here", variable.name)}};
    if (variable.storage == Storage::global && !variable.is_written()) {
        const Declaration* declaration = sole_declaration(shader, variable);
        return Hint("should it be a 'uniform' or an 'in'?",
                    declaration ? prepend_fix(shader, declaration->tokens.begin, "uniform ") : Fixes(),
                    declared);
    }
    const std::string zero = variable.type == Type{BaseType::float_}    ? "0."
                             : variable.type == Type{BaseType::integer} ? "0"
                                                                        : to_string(variable.type) + "(0)";
    return Hint("give it a value where it is declared",
                is_numeric(variable.type) ? append_fix(shader, variable.token, " = " + zero) : Fixes(),
                declared);
}

void warn_of_unset(const LintContext& context, const Variable& variable, std::string_view when) {
    if (!context.is_full())
        context.warn("unset-variable"_code, variable.first_read,
                     unset_variable_hint(context.shader, variable),
                     "'{}' is read {} given a value, so it is taken as 0; ", variable.name, when);
}

/// Adds `code` after the innermost statement of a block that holds `token`.
Fixes add_statement_fix(const Shader& shader, Index token, const std::string& code) {
    for (const Statement& block : shader.statements) {
        if (block.kind != Statement::Kind::block || !block.tokens.contains(token))
            continue;
        for (const Index child : block.children) {
            const Statement& statement = shader.statements[child];
            if (statement.tokens.contains(token))
                return FixBuilder(shader, fmt::format("Add '{}'", code))
                    .insert_line_after(statement.tokens.end - 1, code)
                    .build();
        }
    }
    return {};
}

} // namespace

void check_unset_values(const LintContext& context) {
    const Shader& shader = context.shader;
    if (may_miss_writes(shader))
        return;
    const std::vector<Index> starts = find_starts(shader);
    const std::vector<bool> looped = find_looped(shader);
    for (Index i = 0; i < shader.variables.size(); ++i) {
        const Variable& variable = shader.variables[i];
        if (!starts_undefined(shader, variable))
            continue;
        if (starts[i] == none)
            warn_of_unset(context, variable, "but never");
        else if (variable.storage == Storage::local && variable.first_read < starts[i] &&
                 !looped[variable.first_read])
            warn_of_unset(context, variable, "before it is");
    }
    if (shader.stage != scene::Stage::fragment)
        return;
    if (const auto unset = find_unset_alpha(shader, fragment_outputs(shader).first)) {
        const std::string name =
            fmt::format("{}{}", unset->variable->name, unset->variable->type.array_size == 0 ? "" : "[0]");
        context.warn("unset-alpha"_code, unset->shader->where(unset->token),
                     add_statement_fix(*unset->shader, unset->token, name + ".a = 1.;"),
                     "the alpha of '{0}' is never written, so it is taken as 1; add '{0}.a = 1.;'", name);
    }
}

} // namespace glibview::glsl
