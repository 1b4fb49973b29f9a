#include "glsl/inspect/history.hpp"

#include "glsl/inspect/taps.hpp"

#include <fmt/format.h>

#include <bit>

#include <algorithm>

namespace glibview::glsl {
namespace {

enum class QueryKind { value, write, result, discard };

TraceQuery make_query(QueryKind kind, Index index) {
    return {static_cast<int>(4 * index) + static_cast<int>(kind)};
}

/// True for a built-in function whose arguments can't be wrapped,
/// since some must be constants or plain variables.
bool takes_only_bare_arguments(const BuiltInFunction& function) {
    return std::ranges::any_of(
        std::array{"Offset", "Gather", "interpolateAt", "atomic", "image", "Stream"},
        [&](std::string_view part) { return function.name.find(part) != std::string_view::npos; });
}

class HistoryInstrumenter {
public:
    HistoryInstrumenter(const Shader& shader, TokenEdits& edits) : shader_(shader), edits_(edits) {}

    void visit(const Statement& statement) {
        using enum Statement::Kind;
        if (statement.kind == discard) {
            intercept_discard(shader_, statement, edits_);
            edits_.wrap(statement.tokens,
                        fmt::format("{{ glv_note({}, {}, vec4(0.)); ", &statement - shader_.statements.data(),
                                    TraceQuery::discard().key),
                        " }");
        }
        if (statement.declaration != none) {
            for (const Index index : shader_.declarations[statement.declaration].variables) {
                if (index != none && !shader_.variables[index].is_constant)
                    visit(shader_.variables[index].initialiser, TraceQuery::write_to(index));
            }
        } else if (statement.kind != label) {
            visit(statement.expression, statement.kind == return_
                                            ? std::optional(TraceQuery::result_of(statement.function))
                                            : std::nullopt);
        }
        visit(statement.step);
    }

private:
    void visit(Index index, std::optional<TraceQuery> also = {}) {
        using Kind = Expression::Kind;
        if (index == none)
            return;
        const Expression& expression = shader_.expressions[index];
        const bool writes = expression.kind == Kind::assignment || expression.kind == Kind::increment;
        if (expression.kind == Kind::assignment)
            visit(expression.operands[1]);
        else if (!writes && expression.is_runtime && expression.use == none)
            visit_operands(expression);
        if (!is_numeric(expression.type) || expression.type.base == BaseType::double_ ||
            expression.kind == Kind::list)
            return;
        const Index written = writes ? shader_.variable_of(shader_.operand(expression, 0)) : none;
        if (written != none)
            tap(index, TraceQuery::write_to(written));
        if (also || written == none)
            tap(index, also.value_or(TraceQuery::value_of(index)));
    }

    void visit_operands(const Expression& whole) {
        using enum Expression::Kind;
        const bool is_unknown = whole.kind == call && !whole.built_in && whole.function == none;
        if (whole.kind == length || is_unknown ||
            (whole.built_in && takes_only_bare_arguments(*whole.built_in)))
            return;
        const Indices parameters =
            whole.function == none ? Indices() : shader_.functions[whole.function].parameters;
        for (std::size_t i = 0; i < (whole.kind == index ? 1 : whole.operands.size()); ++i) {
            const Index use = shader_.operand(whole, i).use;
            if (use == none || !shader_.uses[use].writes)
                visit(whole.operands[i], i < parameters.size()
                                             ? std::optional(TraceQuery::write_to(parameters[i]))
                                             : std::nullopt);
        }
    }

    void tap(Index index, TraceQuery also) {
        edits_.wrap(shader_.expressions[index].tokens, fmt::format(" glv_see({}, {}, (", index, also.key),
                    "))");
    }

    const Shader& shader_;
    TokenEdits& edits_;
};

/// Defines glv_see() for every type, since lowering may have converted a value before it is traced.
void define_trace_functions(TokenEdits& edits) {
    const auto define = [&](const Type& type, const std::string& value) {
        edits.prelude.push_back(
            fmt::format("{0} glv_see(int site, int key, {0} v) {{ glv_note(site, key, {1}); return v; }}",
                        to_string(type), value));
    };
    for (int rows = 1; rows <= 4; ++rows) {
        const std::string_view padding =
            std::string_view(", 0, 0, 0").substr(0, 3 * static_cast<std::size_t>(4 - rows));
        for (const BaseType base :
             {BaseType::boolean, BaseType::integer, BaseType::unsigned_integer, BaseType::float_})
            define({base, rows}, fmt::format("vec4(v{})", padding));
        std::string sizes = "abs(v[0])";
        for (int columns = 2; columns <= 4 && rows > 1; ++columns) {
            sizes += fmt::format(" + abs(v[{}])", columns - 1);
            define({BaseType::float_, rows, columns}, fmt::format("vec4(dot({}, vec{}(1.)))", sizes, rows));
        }
    }
}

} // namespace

TraceQuery TraceQuery::value_of(Index expression) {
    return make_query(QueryKind::value, expression);
}

TraceQuery TraceQuery::write_to(Index variable) {
    return make_query(QueryKind::write, variable);
}

TraceQuery TraceQuery::result_of(Index function) {
    return make_query(QueryKind::result, function);
}

TraceQuery TraceQuery::discard() {
    return make_query(QueryKind::discard, 0);
}

std::optional<TraceEvent> read_trace_event(std::span<const std::uint32_t> words) {
    if (words[4] == 0)
        return std::nullopt;
    const auto number = [&](std::size_t i) { return std::bit_cast<float>(words[i]); };
    return TraceEvent{static_cast<int>(words[4]), words[5], {number(0), number(1), number(2), number(3)}};
}

void instrument_history(const Shader& shader, TokenEdits& edits) {
    edits.prelude.push_back(fmt::format("uniform int {}, {}; uniform uint glv_zero; int glv_now, glv_until; "
                                        "uvec4 glv_value; uvec2 glv_event;",
                                        selector_uniform, before_uniform));
    edits.prelude.push_back(
        fmt::format("void glv_note(int site, int key, vec4 v) {{ ++glv_now; "
                    "bool is_asked = ({0} == key || ({0} == 4 * site && key != {1})) && glv_now < glv_until; "
                    "glv_value = is_asked ? floatBitsToUint(v) ^ glv_zero : glv_value; "
                    "glv_event = is_asked ? uvec2(glv_now, site) ^ glv_zero : glv_event; }}",
                    selector_uniform, TraceQuery::discard().key));
    edits.prelude.push_back(
        fmt::format("bool {}() {{ glv_until = 0; return true; }}", keep_discarded_function));
    define_trace_functions(edits);
    edits.before_main.insert(
        edits.before_main.begin(),
        fmt::format("glv_now = 0; glv_until = {}; glv_value = uvec4(glv_zero); glv_event = uvec2(glv_zero);",
                    before_uniform));
    emit_debug_outputs(
        shader.stage,
        std::array<std::string, trace_outputs>{"glv_value", "uvec4(glv_event, 0, 0)", "uvec4(0)", "uvec4(0)"},
        edits);

    HistoryInstrumenter instrumenter(shader, edits);
    for (const Statement& statement : shader.statements) {
        if (statement.function != none && shader.functions[statement.function].is_reachable)
            instrumenter.visit(statement);
    }
}

} // namespace glibview::glsl
