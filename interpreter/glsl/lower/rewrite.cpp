#include "glsl/lower/passes.hpp"
#include "glsl/lower/reparse.hpp"
#include "glsl/semantics/attributes.hpp"

#include <fmt/ranges.h>

namespace glibview::glsl {

namespace {

// barrier() may stand only in main() itself, so in its stage main() keeps its name, and calls what is added.
void call_from_main(const Shader& shader, TokenEdits& edits) {
    const TokenRange body = shader.statements[shader.functions[shader.main].body].tokens;
    edits.prelude.emplace_back("void glv_start(); void glv_finish();");
    edits.wrap({body.begin, body.begin + 1}, "", " glv_start();");
    edits.wrap({body.end - 1, body.end}, "glv_finish(); ", "");
    for (const Statement& statement : shader.statements) {
        if (statement.kind == Statement::Kind::return_ && statement.function == shader.main)
            edits.wrap(statement.tokens, "{ glv_finish(); ", " }");
    }
    edits.epilogue.push_back(fmt::format("void glv_start() {{ {} }}", fmt::join(edits.before_main, " ")));
    edits.epilogue.push_back(fmt::format("void glv_finish() {{ {} }}", fmt::join(edits.after_main, " ")));
}

} // namespace

void wrap_main(const Shader& shader, char mark, TokenEdits& edits) {
    if (shader.main == none || (edits.before_main.empty() && edits.after_main.empty()))
        return;
    if (shader.stage == scene::Stage::tess_control)
        return call_from_main(shader, edits);
    for (const Index token : shader.functions[shader.main].name_tokens)
        edits.replace(token, mangled_name(mark, "main"));
    edits.before_main.push_back(mangled_name(mark, "main") + "();");
    edits.epilogue.emplace_back("void main() {");
    for (const auto* statements : {&edits.before_main, &edits.after_main}) {
        for (const std::string& statement : *statements)
            edits.epilogue.push_back("    " + statement);
    }
    edits.epilogue.emplace_back("}");
}

RewrittenProgram rewrite(const ShaderProgram& program, const ShaderVariant& variant, int newest_version,
                         const Instrumentation& instrumentation) {
    RewrittenProgram rewritten;
    for (const auto& shader : program.shaders.items) {
        if (!shader || shader->failed)
            continue;
        TokenEdits edits(*shader);
        const LoweringContext context{program, *shader, variant, instrumentation.replaces_outputs, edits};
        RewrittenShader& result = rewritten.stages[shader->stage].emplace();
        for (const auto pass :
             {lower_user_names, lower_legacy_names, lower_legacy_varyings, lower_interfaces,
              lower_fragment_outputs, lower_written_inputs, lower_older_syntax, lower_expressions,
              lower_initialisers, lower_undefined_results, lower_fixed_function})
            pass(context);
        result.loops = guard_loops(context);
        if (instrumentation.edit_every_stage)
            instrumentation.edit_every_stage(*shader, edits);
        if (shader->stage == instrumentation.stage && instrumentation.edit)
            instrumentation.edit(*shader, edits);
        wrap_main(*shader, 'u', edits);
        edits.finish();
        choose_version(*shader, newest_version, result);
        constexpr int first_with_storage_buffers = 430;
        if (!result.loops.empty() && variant.loop_guard.report_binding[shader->stage])
            result.version = std::max(result.version, first_with_storage_buffers);
        result.version = std::max(result.version, instrumentation.least_version);
        emit(*shader, edits, result);
    }
    if (program.shaders[scene::Stage::compute])
        return rewritten;
    const Shader& vertex = *program.shaders[scene::Stage::vertex];
    for (const Variable& variable : vertex.variables) {
        if (const auto attribute = attribute_feeding(vertex, variable))
            rewritten.attributes.emplace_back(
                variable.built_in ? core_name(variable.name) : safe_name(variable.name), *attribute);
    }
    if (instrumentation.edit_lowered)
        instrumentation.edit_lowered(rewritten);
    const TransformFeedbackOptions options{instrumentation.stage != scene::Stage::fragment,
                                           instrumentation.edit ? instrumentation.stage
                                                                : scene::Stage::fragment};
    if (program.source.target == TargetApi::es)
        lower_to_es(variant, options, rewritten);
    else if (options.is_forced)
        rewritten.emulation = emulate_stages(reparse_lowered(rewritten.stages), variant,
                                             options.instrumented_stage, rewritten.stages);
    return rewritten;
}

RewrittenProgram rewrite(const ShaderProgram& program, const ShaderVariant& variant, int newest_version) {
    return rewrite(program, variant, newest_version, {});
}

} // namespace glibview::glsl
