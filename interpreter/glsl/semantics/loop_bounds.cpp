#include "glsl/semantics/loop_bounds.hpp"

#include "base/limits.hpp"

#include <algorithm>
#include <cmath>

namespace glibview::glsl {
namespace {

bool is_name_of(const Shader& shader, const Expression& value, Index variable) {
    return value.kind == Expression::Kind::name && shader.variable_of(value) == variable;
}

bool is_written_in(const Shader& shader, TokenRange range, Index variable) {
    const auto first = std::ranges::lower_bound(shader.uses, range.begin, {}, &VariableUse::token);
    const auto last = std::ranges::lower_bound(shader.uses, range.end, {}, &VariableUse::token);
    return std::any_of(first, last,
                       [&](const VariableUse& use) { return use.variable == variable && use.writes; });
}

} // namespace

LoopBounds::LoopBounds(const Shader& shader, UniformValues uniforms)
    : shader_(shader), constants_(shader, std::move(uniforms)) {
    for (Index i = 0; i < shader.statements.size(); ++i) {
        const Statement& statement = shader.statements[i];
        if (statement.is_loop() && !shader.syntax_error && statement.function != none &&
            shader.functions[statement.function].is_reachable)
            sites_.push_back({.tokens = statement.tokens, .loop = i});
    }
    if (sites_.empty())
        return;
    for (const Expression& call : shader.expressions) {
        if (call.function != none)
            sites_.push_back({.tokens = call.tokens, .callee = call.function});
    }
    std::ranges::sort(sites_, {}, [](const Site& site) { return site.tokens.begin; });
    for (const Site& site : sites_) {
        if (site.loop != none)
            loops_.push_back(site.loop);
    }
}

std::optional<double> LoopBounds::greatest_value_of(Index expression) const {
    if (const auto number = constants_.number_of(expression))
        return number;
    const Expression& value = shader_.ungrouped(expression);
    if (value.calls("min") && value.operands.size() == 2) {
        const auto first = constants_.number_of(value.operands[0]);
        return first ? first : constants_.number_of(value.operands[1]);
    }
    const bool is_length = value.kind == Expression::Kind::length;
    const std::string_view name = shader_.text(is_length ? shader_.operand(value, 0).token : value.token);
    const bool counts_input_vertices =
        is_length ? name == "gl_in" : name == "gl_VerticesIn" || name == "gl_PatchVerticesIn";
    return counts_input_vertices ? std::optional<double>(limits::patch_vertices) : std::nullopt;
}

/// What `i++` or `i += 2` adds to the counter.
std::optional<double> LoopBounds::stride_of(const Expression& step, Index counter) const {
    const tok::Kind symbol = shader_.kind(step.token);
    if (step.kind == Expression::Kind::increment)
        return symbol == tok::plus_plus ? 1 : -1;
    if (symbol != tok::plus_equal && symbol != tok::minus_equal)
        return std::nullopt;
    const auto amount = held_as(shader_.variables[counter].type, constants_.number_of(step.operands[1]));
    return amount && symbol == tok::minus_equal ? std::optional(-*amount) : amount;
}

/// The `n` of `i < n`, which may be one side of an `&&`; or none.
Index LoopBounds::limit_in(Index condition, Index counter, bool rises) const {
    const Expression& test = shader_.ungrouped(condition);
    if (test.kind != Expression::Kind::binary)
        return none;
    const tok::Kind symbol = shader_.kind(test.token);
    if (symbol == tok::and_and) {
        const Index limit = limit_in(test.operands[0], counter, rises);
        return limit != none ? limit : limit_in(test.operands[1], counter, rises);
    }
    const bool is_less = symbol == tok::less || symbol == tok::less_equal;
    return tok::orderings.contains(symbol) && is_less == rises &&
                   is_name_of(shader_, shader_.operand(test, 0), counter)
               ? test.operands[1]
               : none;
}

std::optional<LoopBounds::CountedLoop> LoopBounds::as_counted(const Statement& loop) const {
    if (loop.kind != Statement::Kind::for_ || loop.expression == none || loop.step == none)
        return std::nullopt;
    const Expression& step = shader_.expressions[loop.step];
    if (step.operands.empty() || shader_.operand(step, 0).kind != Expression::Kind::name)
        return std::nullopt;
    const Index counter = shader_.variable_of(shader_.operand(step, 0));
    // A function that the loop calls could change a global.
    if (counter == none || shader_.variables[counter].storage != Storage::local ||
        is_written_in(shader_, shader_.statements[loop.children.back()].tokens, counter) ||
        is_written_in(shader_, shader_.expressions[loop.expression].tokens, counter))
        return std::nullopt;
    const double stride = stride_of(step, counter).value_or(0);
    const Index limit = limit_in(loop.expression, counter, stride > 0);
    if (stride == 0 || limit == none ||
        (stride < 0 && shader_.variables[counter].type.base == BaseType::unsigned_integer))
        return std::nullopt;

    CountedLoop counted{.counter = counter, .stride = stride, .limit = limit};
    const Statement& start = shader_.statements[loop.children[0]];
    if (start.declaration == shader_.variables[counter].declaration) {
        counted.first = shader_.variables[counter].initialiser;
    } else if (start.expression != none) {
        const Expression& assignment = shader_.expressions[start.expression];
        if (shader_.kind(assignment.token) == tok::equal &&
            is_name_of(shader_, shader_.operand(assignment, 0), counter))
            counted.first = assignment.operands[1];
    }
    return counted;
}

bool LoopBounds::is_counted(Index loop) const {
    return as_counted(shader_.statements[loop]).has_value();
}

double LoopBounds::trip_count(Index loop) const {
    const auto counted = as_counted(shader_.statements[loop]);
    if (!counted || counted->first == none)
        return HUGE_VAL;
    const auto first =
        held_as(shader_.variables[counted->counter].type, constants_.number_of(counted->first));
    const auto limit =
        counted->stride > 0 ? greatest_value_of(counted->limit) : constants_.number_of(counted->limit);
    // A float stops growing where the stride is lost in rounding.
    if (!first || !limit || std::max(std::abs(*first), std::abs(*limit)) > 1e6 * std::abs(counted->stride))
        return HUGE_VAL;
    return std::max(std::floor((*limit - *first) / counted->stride) + 1, 1.);
}

double LoopBounds::nested_iterations(Index loop) {
    if (const auto known = by_loop_.find(loop); known != by_loop_.end())
        return known->second;
    const TokenRange tokens = shader_.statements[loop].tokens;
    const double iterations = trip_count(loop) * (1 + iterations_in({tokens.begin + 1, tokens.end}));
    return by_loop_[loop] = iterations;
}

bool LoopBounds::is_short(Index loop) {
    constexpr double most_unrolled = 33;
    constexpr double most_unrolled_in_a_nest = 300;
    return trip_count(loop) <= most_unrolled && nested_iterations(loop) <= most_unrolled_in_a_nest;
}

double LoopBounds::iterations_of_call(Index function) {
    // The entry stands for a recursive call, which GLSL forbids, until the real number replaces it.
    const auto [entry, is_new] = by_function_.try_emplace(function, 0);
    if (const Index body = shader_.functions[function].body; is_new && body != none)
        entry->second = iterations_in(shader_.statements[body].tokens);
    return entry->second;
}

double LoopBounds::iterations_in(TokenRange tokens) {
    if (depth_ >= limits::shader_nesting)
        return HUGE_VAL;
    ++depth_;
    const auto first_from = [&](Index token) {
        return std::ranges::lower_bound(sites_, token, {},
                                        [](const Site& site) { return site.tokens.begin; });
    };
    // Both arms of an `if` count, since a GPU runs both when neighbouring pixels disagree.
    double sum = 0;
    for (auto site = first_from(tokens.begin); site != sites_.end() && site->tokens.begin < tokens.end;) {
        sum += site->loop != none ? nested_iterations(site->loop) : iterations_of_call(site->callee);
        site = site->loop != none ? first_from(site->tokens.end) : site + 1;
    }
    --depth_;
    return sum;
}

double LoopBounds::total_iterations() {
    if (loops_.empty() || shader_.main == none)
        return 0;
    double total = iterations_of_call(shader_.main);
    for (const Expression& call : shader_.expressions) {
        if (call.function != none && call.caller == none)
            total += iterations_of_call(call.function);
    }
    return total;
}

} // namespace glibview::glsl
