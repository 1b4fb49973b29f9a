#include "glsl/inspect/instrument.hpp"

#include "base/limits.hpp"
#include "glsl/inspect/history.hpp"
#include "glsl/inspect/taps.hpp"
#include "glsl/lower/edits.hpp"
#include "glsl/semantics/linkage.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

int input_vertices(const ShaderProgram& program, const ShaderVariant& variant, const Shader& shader) {
    if (shader.stage == scene::Stage::geometry)
        return input_vertex_count(program, shader.stage);
    if (shader.stage == scene::Stage::vertex || shader.stage == scene::Stage::fragment)
        return 0;
    const syntax::LayoutItem* made = shader.producer->find_stage_layout(Storage::output, "vertices");
    return made && made->expression != none ? shader.producer->expressions[made->expression].value.value_or(1)
                                            : variant.patch_vertices;
}

void draw_white(const Shader& /*shader*/, TokenEdits& edits) {
    edits.prelude.emplace_back("layout(location = 0) out vec4 glv_white;");
    edits.before_main = {"glv_white = vec4(1.); return;"};
}

Result<InstrumentationResult> with_taps(const ShaderProgram& program, const ShaderVariant& variant,
                                        int newest_version, InstrumentMode mode, scene::Stage stage) {
    InstrumentationResult result;
    const auto edit = [&](const Shader& shader, TokenEdits& edits) {
        result.plan = place_taps(shader, input_vertices(program, variant, shader), edits);
        if (result.plan.words <= limits::watched_numbers)
            define_taps(result.plan, mode, edits);
    };
    result.program = rewrite(program, variant, newest_version, {true, edit, stage});
    if (result.plan.words > limits::watched_numbers)
        return Failure{fmt::format("it has {} numbers to watch, and the limit is {}", result.plan.words,
                                   limits::watched_numbers)};
    return result;
}

} // namespace

Result<InstrumentationResult> instrument(const ShaderProgram& program, const ShaderVariant& variant,
                                         int newest_version, InstrumentMode mode, scene::Stage stage) {
    const auto rewritten = [&](const Instrumentation& instrumentation) {
        return InstrumentationResult{rewrite(program, variant, newest_version, instrumentation)};
    };
    switch (mode) {
    case InstrumentMode::history:
        if (program.shaders[stage]->expressions.size() > limits::traced_expressions)
            return Failure{"it is too long"};
        return rewritten({true, instrument_history, stage});
    case InstrumentMode::outline:
        return stage == scene::Stage::fragment ? rewritten({true, draw_white}) : rewritten({.stage = stage});
    default: return with_taps(program, variant, newest_version, mode, stage);
    }
}

InstrumentationPlan plan_of(const ShaderProgram& program, const ShaderVariant& variant, scene::Stage stage) {
    const Shader* shader = program.shaders[stage].get();
    if (program.failed || shader == nullptr)
        return {};
    TokenEdits unused(*shader);
    return place_taps(*shader, input_vertices(program, variant, *shader), unused);
}

bool can_discard(const ShaderProgram& program) {
    if (!program.shaders[scene::Stage::fragment])
        return false;
    const Shader& shader = *program.shaders[scene::Stage::fragment];
    return std::ranges::any_of(shader.statements, [&](const Statement& statement) {
        return statement.kind == Statement::Kind::discard &&
               shader.functions[statement.function].is_reachable;
    });
}

} // namespace glibview::glsl
