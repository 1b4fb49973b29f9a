#include "glsl/lower/loop_guards.hpp"

#include "glsl/lower/passes.hpp"
#include "glsl/semantics/loop_bounds.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

constexpr std::string_view iterations_left_variable = "glv_iterations_left";
constexpr std::string_view longest_run_variable = "glv_longest_run";

std::vector<Index> loops_to_guard(const LoweringContext& context, LoopBounds& bounds) {
    // An emulated geometry shader leaves its loops once it has the vertex that it was run for.
    if (context.shader.stage == scene::Stage::geometry && context.program.source.target == TargetApi::es)
        return bounds.loops();
    if (bounds.total_iterations() <= context.variant.loop_guard.harmless_iterations)
        return {};
    // A guard would stop the compiler from unrolling a short loop, which can't run away by itself.
    std::vector<Index> loops = bounds.loops();
    std::erase_if(loops, [&](Index loop) { return bounds.is_short(loop); });
    return loops;
}

void count_breaks(const LoweringContext& context, Index index, std::string_view run) {
    const Statement& statement = context.shader.statements[index];
    if (statement.kind == Statement::Kind::jump &&
        context.shader.kind(statement.tokens.begin) == tok::kw_break)
        context.edits.wrap(statement.tokens, fmt::format("{{ ++{}; ", run), " }");
    if (statement.is_loop() || statement.kind == Statement::Kind::switch_)
        return;
    for (const Index child : statement.children)
        count_breaks(context, child, run);
}

/// The loop's condition, or what its declaration starts with, as in `while (bool more = next())`; or none.
Index condition_of(const Shader& shader, const Statement& loop) {
    return loop.declaration != none ? shader.declarations[loop.declaration].declarators[0].initialiser
                                    : loop.expression;
}

// A test of the condition adds 2 to a count if it holds, and each of the user's own ways out adds 1. An even
// count afterwards means that the budget ran out, or that the driver left the loop by itself, as llvmpipe
// does. A mere flag would be optimised away, since the compiler doesn't know of the driver's way out.
//
// The guard is in the condition and is no `break`, because ANGLE's Direct3D back end gives 0 for derivatives
// in a loop that has one.
void guard_loop(const LoweringContext& context, const Statement& loop, std::size_t number, bool is_counted) {
    const std::string run = fmt::format("glv_run{}", number);
    const std::string call = fmt::format("(glv_may_iterate({}, (", run);
    count_breaks(context, loop.children.back(), run);
    if (const Index condition = condition_of(context.shader, loop); condition != none) {
        context.edits.wrap(context.shader.expressions[condition].tokens, call, ")))");
    } else if (loop.kind == Statement::Kind::for_) {
        const Index semicolon = context.shader.statements[loop.children[0]].tokens.end;
        context.edits.wrap({semicolon, semicolon + 1}, call + "true)))", "");
    }
    // Of the loops that are cut together the longest is blamed, but seldom one that would have ended.
    const std::string weight = fmt::format(fmt::runtime(is_counted ? "{} / 64 + 1" : "{} + 2"), run);
    context.edits.wrap(loop.tokens, fmt::format("{{ int {} = 0; ", run),
                       fmt::format(" if (({} & 1) == 0) glv_blame({}, {}); }}", run, number, weight));
}

void declare_guards(int budget, TokenEdits& edits) {
    edits.prelude.push_back(fmt::format("int {} = {}; int {} = 0; int {} = 0;", iterations_left_variable,
                                        budget, longest_run_variable, cut_loop_variable));
    edits.prelude.push_back(fmt::format("bool glv_may_iterate(inout int run, bool holds) {{ run += holds ? 2 "
                                        ": 1; return holds && --{} >= 0; }}",
                                        iterations_left_variable));
    edits.prelude.push_back(
        fmt::format("void glv_blame(int loop, int run) {{ if (run > {0}) {{ {0} = run; {1} = loop; }} }}",
                    longest_run_variable, cut_loop_variable));
}

void report_in_buffer(const Shader& shader, int binding, TokenEdits& edits) {
    edits.prelude.push_back(fmt::format(
        "layout(std430, binding = {}) coherent buffer glv_LoopReport {{ int glv_reported_loop; }};",
        binding));
    edits.prelude.push_back(
        fmt::format("void glv_report_loop() {{ if ({0} != 0) glv_reported_loop = {1} + {0}; }}",
                    cut_loop_variable, static_cast<int>(shader.stage) * loops_in_a_stage));
    edits.before_main.insert(edits.before_main.begin(),
                             fmt::format("if (glv_reported_loop != 0) {{ {} }}", leave_loops_code()));
    edits.after_main.insert(edits.after_main.begin(), "glv_report_loop();");
    for (const Statement& statement : shader.statements) {
        if (statement.kind == Statement::Kind::discard)
            edits.wrap(statement.tokens, "{ glv_report_loop(); ", " }");
    }
}

} // namespace

bool is_loop_guard_variable(std::string_view name) {
    return name == iterations_left_variable || name == longest_run_variable || name == cut_loop_variable;
}

std::string leave_loops_code() {
    return fmt::format("{} = 0; {} = 0x7FFFFFFF;", iterations_left_variable, longest_run_variable);
}

std::vector<Location> guard_loops(const LoweringContext& context) {
    const LoopGuard& guard = context.variant.loop_guard;
    LoopBounds bounds(context.shader);
    std::vector<Location> places;
    for (const Index index : loops_to_guard(context, bounds)) {
        const Statement& loop = context.shader.statements[index];
        places.push_back(context.shader.where(loop.tokens.begin));
        guard_loop(context, loop, places.size(), bounds.is_counted(index));
    }
    if (places.empty())
        return places;
    declare_guards(guard.budget, context.edits);
    if (const auto binding = guard.report_binding[context.shader.stage])
        report_in_buffer(context.shader, *binding, context.edits);
    return places;
}

scene::PerStage<std::vector<Location>> guarded_loops_of(const RewrittenProgram& rewritten) {
    scene::PerStage<std::vector<Location>> loops;
    std::ranges::transform(rewritten.stages.items, loops.items.begin(), [](const auto& shader) {
        return shader ? shader->loops : std::vector<Location>();
    });
    return loops;
}

RewrittenProgram cut_loop_prepass(const ShaderProgram& program, const ShaderVariant& variant,
                                  int newest_version) {
    const auto edit = [](const Shader& shader, TokenEdits& edits) {
        edits.prelude.push_back(
            fmt::format("uniform int {}; layout(location = 0) out vec4 glv_shown;", stride_uniform));
        // A fragment that is discarded may run on beside its neighbours, so its loops are ended instead.
        edits.before_main.insert(edits.before_main.begin(),
                                 fmt::format("if (ivec2(gl_FragCoord.xy) % {0} != ivec2({0} / 2)) {{ {1} }}",
                                             stride_uniform, leave_loops_code()));
        for (const Statement& statement : shader.statements) {
            if (statement.kind == Statement::Kind::discard)
                edits.wrap(statement.tokens, fmt::format("{{ if ({} == 0) ", cut_loop_variable), " }");
        }
        edits.after_main = {fmt::format(
            "if ({0} == 0) discard; glv_shown = vec4({0} & 255, {0} >> 8, 0, 0) / 255.;", cut_loop_variable)};
    };
    return rewrite(program, variant, newest_version, {true, edit, scene::Stage::fragment});
}

} // namespace glibview::glsl
