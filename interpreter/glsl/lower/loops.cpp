#include "glsl/lower/loops.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "glsl/lower/passes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace glibview::glsl {
namespace {

std::optional<double> constant_number(const Shader& shader, Index index) {
    const Expression& value = shader.ungrouped(index);
    if (value.value)
        return *value.value;
    if (value.kind == Expression::Kind::literal) {
        const std::string_view text = shader.text(value.token);
        return parse_number(text.substr(0, text.find_first_of("fF")));
    }
    if (value.kind == Expression::Kind::unary && shader.kind(value.token) == tok::minus) {
        const auto operand = constant_number(shader, value.operands[0]);
        return operand ? std::optional(-*operand) : std::nullopt;
    }
    const Index named = value.kind == Expression::Kind::name ? shader.variable_of(value) : none;
    if (named == none || !shader.variables[named].is_constant || shader.variables[named].initialiser == none)
        return std::nullopt;
    return constant_number(shader, shader.variables[named].initialiser);
}

bool is_name_of(const Shader& shader, const Expression& value, Index variable) {
    return value.kind == Expression::Kind::name && shader.variable_of(value) == variable;
}

/// What `i++` or `i += 2` adds to the counter.
std::optional<double> stride_of(const Shader& shader, const Expression& step, Index counter) {
    const tok::Kind symbol = step.operands.empty() ? tok::end : shader.kind(step.token);
    if (symbol == tok::end || !is_name_of(shader, shader.operand(step, 0), counter))
        return std::nullopt;
    if (step.kind == Expression::Kind::increment)
        return symbol == tok::plus_plus ? 1 : -1;
    const auto amount = symbol == tok::plus_equal || symbol == tok::minus_equal
                            ? constant_number(shader, step.operands[1])
                            : std::nullopt;
    return amount && symbol == tok::minus_equal ? std::optional(-*amount) : amount;
}

bool is_written_in(const Shader& shader, TokenRange range, Index variable) {
    const auto first = std::ranges::lower_bound(shader.uses, range.begin, {}, &Use::token);
    const auto last = std::ranges::lower_bound(shader.uses, range.end, {}, &Use::token);
    return std::any_of(first, last, [&](const Use& use) { return use.variable == variable && use.writes; });
}

/// The most turns of `for (int i = 0; i < 8; i++)` and its kin.
std::optional<double> known_count(const Shader& shader, const Statement& loop) {
    if (loop.kind != Statement::Kind::for_ || loop.expression == none || loop.step == none)
        return std::nullopt;
    const Statement& start = shader.statements[loop.children[0]];
    const Expression& test = shader.ungrouped(loop.expression);
    if (start.declaration == none || start.assigned.empty() || test.kind != Expression::Kind::binary ||
        !tok::orderings.contains(shader.kind(test.token)))
        return std::nullopt;
    const Index index = start.assigned[0];
    const Variable& counter = shader.variables[index];
    if (counter.initialiser == none || !is_name_of(shader, shader.operand(test, 0), index) ||
        is_written_in(shader, shader.statements[loop.children.back()].tokens, index))
        return std::nullopt;

    const auto first = constant_number(shader, counter.initialiser);
    const auto last = constant_number(shader, test.operands[1]);
    const auto stride = stride_of(shader, shader.expressions[loop.step], index);
    const bool rises = shader.kind(test.token) == tok::less || shader.kind(test.token) == tok::less_equal;
    if (!first || !last || !stride || (rises ? *stride <= 0 : *stride >= 0) ||
        (!rises && counter.type.base == BaseType::unsigned_integer))
        return std::nullopt;
    // A float stops growing where the stride is lost in rounding.
    if (std::max(std::abs(*first), std::abs(*last)) > 1e6 * std::abs(*stride))
        return std::nullopt;
    return std::max(std::floor((*last - *first) / *stride) + 1, 1.);
}

bool can_run(const Shader& shader, const Statement& statement) {
    return statement.is_loop() && statement.function != none &&
           shader.functions[statement.function].is_reachable;
}

/// Those whose count is not known, or is vast together with the loops inside them.
std::vector<Index> loops_to_bound(const Shader& shader) {
    constexpr double longest_unbounded = 256 * 256;
    std::vector<Index> loops;
    std::vector<double> turns; // Of each statement's deepest nest.
    for (Index i = 0; i < shader.statements.size(); ++i) {
        const Statement& statement = shader.statements[i];
        double& own = turns.emplace_back(1);
        for (const Index child : statement.children)
            own = std::max(own, turns[child]);
        if (!can_run(shader, statement))
            continue;
        own *= known_count(shader, statement).value_or(HUGE_VAL);
        // An emulated geometry shader leaves its loops once it has the vertex that it was run for.
        if (own > longest_unbounded || shader.stage == Stage::geometry)
            loops.push_back(i);
    }
    return loops;
}

/// Any may be called from within another, so it is their product that has to be small. One that a compiler
/// would unroll is left alone, since it costs no turns.
std::vector<Index> long_loops(const Shader& shader) {
    constexpr double most_unrolled = 32;
    constexpr double harmless_product = 30'000;
    std::vector<Index> loops;
    double product = 1;
    for (Index i = 0; i < shader.statements.size() && !shader.syntax_fault; ++i) {
        const Statement& loop = shader.statements[i];
        if (!can_run(shader, loop) || loop.declaration != none)
            continue;
        const double count = known_count(shader, loop).value_or(HUGE_VAL);
        product *= count;
        if (count > most_unrolled)
            loops.push_back(i);
    }
    return product > harmless_product ? loops : std::vector<Index>();
}

void mark_breaks(const Lowering& job, Index index, const std::string& mark) {
    const Statement& statement = job.shader.statements[index];
    if (statement.kind == Statement::Kind::jump && job.shader.kind(statement.tokens.begin) == tok::kw_break)
        job.edits.wrap(statement.tokens, fmt::format("{{ {}; ", mark), " }");
    if (statement.is_loop() || statement.kind == Statement::Kind::switch_)
        return;
    for (const Index child : statement.children)
        mark_breaks(job, child, mark);
}

void declare_turns(int turns, Edits& edits) {
    edits.prelude.push_back(
        fmt::format("int {} = {}; int {} = 0; int {} = 0;", turns_left, turns, longest_run, endless_loop));
    edits.prelude.push_back(
        fmt::format("void glv_blame(int loop, int run) {{ if (run > {0}) {{ {0} = run; {1} = loop; }} }}",
                    longest_run, endless_loop));
    edits.prelude.push_back(
        fmt::format("bool glv_must_end(int loop, int run) {{ if (--{} >= 0) return false; "
                    "glv_blame(loop, run); return true; }}",
                    turns_left));
}

} // namespace

PerStage<std::vector<Location>> loops_of(const RewrittenProgram& rewritten) {
    PerStage<std::vector<Location>> loops;
    std::ranges::transform(rewritten.stages.items, loops.items.begin(), [](const auto& shader) {
        return shader ? shader->loops : std::vector<Location>();
    });
    return loops;
}

bool has_long_loops(const Shader& shader) {
    return !long_loops(shader).empty();
}

// Each turn adds 2 to a count, and each way out adds 1. So it is even only if the driver left by a way of its
// own. A mere flag would be optimised away.
std::vector<Location> watch_loops(const Lowering& job, int turns) {
    const Shader& shader = job.shader;
    std::vector<Location> places;
    for (const Index index : long_loops(shader)) {
        const Statement& loop = shader.statements[index];
        places.push_back(shader.where(loop.tokens.begin));
        const std::string count = fmt::format("glv_run{}", places.size());
        mark_breaks(job, loop.children.back(), "++" + count);
        if (loop.expression != none)
            job.edits.wrap(shader.expressions[loop.expression].tokens, "((",
                           fmt::format(") || ++{} == 0)", count));
        job.edits.wrap(
            shader.statements[loop.children.back()].tokens,
            fmt::format("{{ if (glv_must_end({0}, {1} += 2)) {{ ++{1}; break; }} ", places.size(), count),
            " }");
        job.edits.wrap(loop.tokens, fmt::format("{{ int {} = 0; ", count),
                       fmt::format(" if (({1} & 1) == 0) glv_blame({0}, {1} + 1); }}", places.size(), count));
    }
    if (!places.empty())
        declare_turns(turns, job.edits);
    return places;
}

std::vector<Location> bound_loops(const Lowering& job) {
    const Shader& shader = job.shader;
    std::vector<Location> places;
    for (const Index index : shader.syntax_fault ? std::vector<Index>() : loops_to_bound(shader)) {
        const Statement& loop = shader.statements[index];
        places.push_back(shader.where(loop.tokens.begin));
        job.edits.wrap(shader.statements[loop.children.back()].tokens,
                       fmt::format("{{ if (glv_must_end({0}, ++glv_run{0})) break; ", places.size()), " }");
        job.edits.wrap(loop.tokens, fmt::format("{{ int glv_run{} = 0; ", places.size()), " }");
    }
    if (!places.empty())
        declare_turns(limits::loop_turns, job.edits);
    return places;
}

RewrittenProgram show_loops(const Program& program, const Variant& variant, int newest_version,
                            std::optional<int> desktop_turns) {
    const auto edit = [](const Shader& shader, Edits& edits) {
        edits.prelude.push_back(
            fmt::format("uniform int {}; layout(location = 0) out vec4 glv_shown;", stride_uniform));
        // A fragment that is discarded may run on beside its neighbours.
        edits.before_main.insert(
            edits.before_main.begin(),
            fmt::format(
                "if (ivec2(gl_FragCoord.xy) % {0} != ivec2({0} / 2)) {{ {1} = 0; {2} = 0x7FFFFFFF; }}",
                stride_uniform, turns_left, longest_run));
        for (const Statement& statement : shader.statements) {
            if (statement.kind == Statement::Kind::discard)
                edits.wrap(statement.tokens, fmt::format("{{ if ({} == 0) ", endless_loop), " }");
        }
        edits.after_main = {fmt::format(
            "if ({0} == 0) discard; glv_shown = vec4({0} & 255, {0} >> 8, 0, 0) / 255.;", endless_loop)};
    };
    return rewrite(program, variant, newest_version, {true, edit, Stage::fragment, desktop_turns});
}

} // namespace glibview::glsl
