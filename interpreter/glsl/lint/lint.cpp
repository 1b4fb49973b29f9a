#include "glsl/lint/lint.hpp"

#include "base/text.hpp"
#include "glsl/lint/checks.hpp"
#include "glsl/lint/errors/explain_error.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

void require_main(const Shader& shader, Diagnostics& diagnostics) {
    if (shader.main != none || shader.failed || shader.syntax_error)
        return;
    const std::string message =
        fmt::format("the {} shader has no 'void main()'", scene::stage_names[shader.stage]);
    const std::vector<std::string> wanted{"main"};
    const auto near = std::ranges::find_if(shader.functions, [&](const Function& function) {
        return closest_name(function.name, wanted).has_value();
    });
    if (near == shader.functions.end()) {
        diagnostics.error("no-main"_code, {shader.files[0]}, message);
        return;
    }
    FixBuilder rename(shader, "Write 'main'");
    for (const Index token : near->name_tokens)
        rename.include(replace_fix(shader, one_token(token), "main"));
    diagnostics.error("no-main"_code, shader.where(near->name_tokens.back()),
                      message + "; did you mean 'main'?", rename.build());
}

/// Runs every check on a stage, and reports in the order of the text.
void lint_stage(const ShaderProgram& program, const Shader& shader, Diagnostics& diagnostics) {
    Diagnostics by_check;
    for (const auto check : {check_version, check_nonconforming, check_interfaces, check_unset_values,
                             check_results, check_webgl})
        check({program, shader, by_check});
    std::vector<Diagnostic> sorted = by_check.all();
    std::ranges::stable_sort(sorted, {}, [](const Diagnostic& diagnostic) {
        const Location& where = diagnostic.where;
        return std::pair(where.file ? where.file->path() : Path(), where.offset);
    });
    for (Diagnostic& diagnostic : sorted)
        diagnostics.add(std::move(diagnostic));
}

} // namespace

bool may_miss_writes(const Shader& shader) {
    const auto assigns_unknown = [&](const Expression& write) {
        const Expression* target =
            write.kind == Expression::Kind::assignment ? &shader.operand(write, 0) : nullptr;
        return target && target->use == none;
    };
    return shader.syntax_error || std::ranges::any_of(shader.expressions, assigns_unknown) ||
           std::ranges::any_of(shader.variables, shadows_built_in);
}

Hint shadowing_hint(const Shader& shader, const Variable& variable, std::string_view of_stage) {
    for (const Variable& local : shader.variables) {
        if (local.storage == Storage::local && local.shadowed_variable != none &&
            &shader.variables[local.shadowed_variable] == &variable &&
            (local.initialiser != none || local.is_written()))
            return Hint(
                fmt::format("line {}{} declares a new '{}'; leave out the '{}' there",
                            shader.where(local.token).line(), of_stage, local.name, to_string(local.type)),
                remove_type_fix(shader, local),
                {{shader.where(local.token), fmt::format("the new '{}' is declared here", local.name)}});
    }
    return {};
}

void lint(const ShaderProgram& program, Diagnostics& diagnostics) {
    for (const auto& shader : program.shaders.items) {
        if (shader)
            require_main(*shader, diagnostics);
    }
    if (diagnostics.has_errors())
        return;
    for (const auto& shader : program.shaders.items) {
        // After a syntax error the tree is unreliable, and the driver's error is all that matters.
        if (shader && !shader->syntax_error)
            lint_stage(program, *shader, diagnostics);
    }
}

} // namespace glibview::glsl
