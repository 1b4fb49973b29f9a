#include "glsl/flow/flow.hpp"
#include "glsl/lint/checks.hpp"
#include "glsl/semantics/fragment_outputs.hpp"

#include <map>
#include <set>

// Warnings about uninitialised values.
// Such a value happens to work on some drivers, and is garbage on others.
namespace glibview::glsl {
namespace {

/// For each variable, the first token that reads it where it has no value on any path, in any call.
std::map<Index, Index> find_unset_reads(const flow::DataFlow& data_flow, const Shader& shader) {
    std::map<Index, bool> is_unset_at;
    for (const flow::Value& read : data_flow.values) {
        if (read.op == flow::Op::read && read.stage == shader.stage) {
            bool& is_unset =
                is_unset_at.try_emplace(shader.expressions[read.expression].use, true).first->second;
            is_unset = is_unset && !read.is_initialised;
        }
    }
    std::map<Index, Index> first_reads;
    for (const auto& [use, is_unset] : is_unset_at) {
        if (is_unset)
            first_reads.emplace(shader.uses[use].variable, shader.uses[use].token);
    }
    return first_reads;
}

/// The variables that get a value somewhere, other than one that is built on their own.
std::set<Index> find_initialised(const flow::DataFlow& data_flow, const Shader& shader) {
    std::set<Index> variables;
    for (const flow::Value& write : data_flow.values) {
        if (write.op == flow::Op::write && write.stage == shader.stage && write.is_initialised)
            variables.insert(write.variable);
    }
    return variables;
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
    return Hint("give it a value where it is declared",
                is_numeric(variable.type)
                    ? append_fix(shader, variable.token, " = " + zero_literal(variable.type))
                    : Fixes(),
                declared);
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
    const flow::DataFlow& data_flow = *context.program.data_flow;
    const std::set<Index> initialised = find_initialised(data_flow, shader);
    for (const auto& [index, token] : find_unset_reads(data_flow, shader)) {
        const Variable& variable = shader.variables[index];
        if (starts_undefined(shader, variable) && !context.is_full())
            context.warn("unset-variable"_code, token, unset_variable_hint(shader, variable),
                         "'{}' is read {} given a value, so it is taken as 0; ", variable.name,
                         initialised.contains(index) ? "before it is" : "but never");
    }
    if (shader.stage != scene::Stage::fragment)
        return;
    if (const auto unset = flow::find_unset_alpha(data_flow, fragment_outputs(shader).first)) {
        const std::string name =
            fmt::format("{}{}", unset->variable->name, unset->variable->type.array_size == 0 ? "" : "[0]");
        context.warn("unset-alpha"_code, unset->shader->where(unset->token),
                     add_statement_fix(*unset->shader, unset->token, name + ".a = 1.;"),
                     "the alpha of '{0}' is never written, so it is taken as 1; add '{0}.a = 1.;'", name);
    }
}

} // namespace glibview::glsl
