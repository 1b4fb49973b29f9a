#include "glsl/lint/slips/slip_context.hpp"

// Slips with the kinds of number: whole numbers that were meant as fractions, and fractions that are compared
// as if they were whole.
namespace glibview::glsl::slips {
namespace {

bool is_whole(const Type& type) {
    return type.base == BaseType::integer || type.base == BaseType::unsigned_integer;
}

/// True if a whole number is turned into a float within its own expression, after no more than arithmetic.
bool becomes_float(const Shader& shader, const Expression& number) {
    for (const Expression* part = &number; is_whole(part->type);) {
        if (part->expected.base == BaseType::float_)
            return true;
        if (part->parent == none)
            return false;
        part = &shader.expressions[part->parent];
        const bool is_sum = (part->kind == Kind::binary || part->kind == Kind::unary) &&
                            tok::arithmetic.contains(shader.kind(part->token));
        if (!is_sum && part->kind != Kind::group && part->kind != Kind::constructor &&
            part->kind != Kind::ternary)
            return false;
        if (part->type.base == BaseType::float_)
            return true;
    }
    return false;
}

/// True if the code takes the remainder too, or multiplies by the divisor again: it makes rows or cells.
bool wants_whole_quotient(const SlipContext& context, ValueId division) {
    const ValueId divisor = context.graph[division].operands[1];
    const auto has_divisor = [&](ValueId id) {
        return std::ranges::any_of(context.graph[id].operands, [&](ValueId operand) {
            return context.is_same(context.graph[operand].components[0].source,
                                   context.graph[divisor].components[0].source);
        });
    };
    for (ValueId id = 0; id < context.graph.values.size(); ++id) {
        if ((context.graph[id].symbol == tok::percent || context.calls(id, "mod")) && has_divisor(id))
            return true;
    }
    return std::ranges::any_of(context.uses_of(division), [&](const auto& use) {
        return context.graph[use.first].symbol == tok::star && has_divisor(use.first);
    });
}

/// The variable that a division initialises, if that is only ever read as a float. Otherwise null.
const Variable* variable_read_as_float(const Shader& shader, Index division) {
    const auto variable = std::ranges::find(shader.variables, division, &Variable::initialiser);
    if (variable == shader.variables.end() || !sole_declaration(shader, *variable))
        return nullptr;
    const auto is_read_as_float = [&](const VariableUse& use) {
        return &shader.variables[use.variable] != &*variable ||
               (!use.writes && use.expression != none &&
                becomes_float(shader, shader.expressions[use.expression]));
    };
    return std::ranges::all_of(shader.uses, is_read_as_float) ? &*variable : nullptr;
}

/// The input that makes a value change smoothly from pixel to pixel, or none.
ValueId interpolated_source(const SlipContext& context, ValueId id) {
    const auto keeps_smooth = [&](ValueId one) {
        return context.graph[one].stage == scene::Stage::fragment &&
               context.graph[one].type.base == BaseType::float_ &&
               (context.graph[one].is_copy() || context.is_arithmetic(one) ||
                context.calls(one, "abs sin cos atan sqrt length distance dot normalize fract mod"));
    };
    for (const ValueId one : context.upstream(id, keeps_smooth)) {
        const Value& value = context.graph[one];
        if (value.stage != scene::Stage::fragment || value.type.base != BaseType::float_)
            continue;
        const Shader& shader = context.shader(one);
        if (value.name == "gl_FragCoord" ||
            (value.op == Op::varying && !value.is_uniform() &&
             !shader.has_qualifier(shader.variables[value.variable], tok::kw_flat)))
            return one;
    }
    return none;
}

/// True if the value is a divisor or the like, so that a test for 0 is there to keep that safe.
bool needs_to_be_nonzero(const SlipContext& context, ValueId tested) {
    const flow::Component& made = context.graph[tested].components[0];
    const std::vector<ValueId>& operands = context.graph[made.source].operands;
    if (context.calls(made.source, "length distance sqrt") ||
        (context.calls(made.source, "dot") && context.is_same(operands.front(), operands.back())))
        return true;
    for (ValueId id = 0; id < context.graph.values.size(); ++id) {
        const Value& value = context.graph[id];
        if ((value.symbol == tok::slash || context.calls(id, "atan log normalize")) &&
            context.graph[value.operands.back()].components[0] == made)
            return true;
    }
    return false;
}

} // namespace

void check_integer_division(SlipContext& context, ValueId id) {
    const Value& value = context.graph[id];
    if (value.symbol != tok::slash || !is_whole(value.type) || context.expression(id).kind != Kind::binary ||
        !context.may_search())
        return;
    const Shader& shader = context.shader(id);
    const Expression& division = context.expression(id);
    const bool is_direct = becomes_float(shader, division);
    const Variable* variable = is_direct ? nullptr : variable_read_as_float(shader, value.expression);
    const auto dividend = context.ranges[value.operands[0]][0].number();
    const auto divisor = context.ranges[value.operands[1]][0].number();
    const bool is_exact =
        value.dependencies == 0 && dividend && divisor && std::fmod(*dividend, *divisor) == 0;
    const bool is_midpoint = variable && divisor == 2.F;
    const bool is_of_numbers = division.value && shader.operand(division, 0).kind == Kind::literal;
    if ((!is_direct && !variable) || is_exact || is_midpoint ||
        (!is_of_numbers && wants_whole_quotient(context, id)))
        return;

    const auto as_float = [&](int side) {
        const Expression& operand = shader.operand(division, side);
        const std::string_view text = shader.where(operand.tokens).text();
        const bool is_digits =
            operand.kind == Kind::literal && text.find_first_not_of("0123456789") == std::string_view::npos;
        return is_digits ? fmt::format("{{{}}}.", side)
                         : fmt::format(fmt::runtime(operand.kind == Kind::group ? "{}{{{}}}" : "{}({{{}}})"),
                                       to_string(Type{BaseType::float_, operand.type.rows}), side);
    };
    const std::string float_type = to_string(Type{BaseType::float_, value.width()});
    const auto edit = [&](const std::string& pattern) {
        Advice advice = rewrite(shader, division.tokens, pattern,
                                {context.operand_tokens(id, 0), context.operand_tokens(id, 1)});
        if (!variable || advice.edits.empty())
            return advice;
        const Advice retyped =
            rewrite(shader, shader.declarations[variable->declaration].type_tokens, float_type);
        std::ranges::copy(retyped.edits, std::back_inserter(advice.edits));
        advice.text += fmt::format(", and declare '{}' as a {}", variable->name, float_type);
        return advice;
    };
    const std::string exact = as_float(0) + " / " + as_float(1);
    const ValueId shown = context.write_to_color(id, value.all_components(), rgb_components,
                                                 [](ValueId, ValueId) { return true; });
    Evidence& evidence = context.propose(
        "integer-division"_code, "whole numbers divide to a whole number, so the fraction is lost",
        edit(exact),
        {{shown == none ? Location() : context.where(shown), "the result reaches the color here"}});
    // Steps may be what the author wants, but then the quotient is not 0 nearly everywhere.
    if (variable || !value.is_uniform())
        evidence.test =
            edit(fmt::format("mix({0}, {1}({{0}} / {{1}}), step(1., abs({0})))", exact, float_type)).edits;
}

void check_length_methods(SlipContext& context) {
    for (const auto& shader : context.program.shaders.items) {
        for (const Expression& method :
             shader ? std::span(shader->expressions) : std::span<const Expression>()) {
            if (method.kind != Kind::length || !is_vector(shader->operand(method, 0).type) ||
                !shader->is_reachable(method) || !becomes_float(*shader, method))
                continue;
            const Expression& vector = shader->operand(method, 0);
            context.propose(
                "length-method"_code,
                fmt::format("'.length()' counts components, so this is always {}", vector.type.rows),
                rewrite(*shader, method.tokens, vector.kind == Kind::group ? "length{0}" : "length({0})",
                        {vector.tokens}),
                {});
        }
    }
}

void check_equality(SlipContext& context, ValueId id) {
    const Value& value = context.graph[id];
    if (!tok::equalities.contains(value.symbol) || value.stage != scene::Stage::fragment ||
        value.is_uniform() || !context.may_search())
        return;
    for (std::size_t side = 0; side < 2; ++side) {
        const ValueId tested = value.operands[side];
        const ValueId other = value.operands[1 - side];
        const ValueId source = interpolated_source(context, tested);
        // A vector that is compared with another is a colour, which is a copy of that one where they are
        // equal.
        const bool may_be_copy = context.graph[tested].width() > 1 && !context.graph[other].is_uniform();
        if (is_matrix(context.graph[tested].type) || source == none || may_be_copy ||
            (context.constant(other) == 0.F && needs_to_be_nonzero(context, tested)) ||
            context.calls(context.origin(other), "min max clamp"))
            continue;
        const bool is_pixel = context.graph[source].name == "gl_FragCoord" &&
                              (context.graph[tested].dependencies & flow::dependency::uniform) == 0;
        const bool is_equal = value.symbol == tok::equal_equal;
        const Shader& shader = context.shader(id);
        const std::string gap =
            context.graph[tested].width() > 1
                ? "distance({0}, {1})"
                : "abs({0} - " + operand_pattern(shader.operand(context.expression(id), 1), 1) + ")";
        context.propose(
            "float-equality"_code,
            fmt::format("{} {}, so '{}' is almost {} true", context.quoted(tested),
                        is_pixel ? "comes from the middle of a pixel, such as 10.5" : "is interpolated",
                        tok::spellings[value.symbol], is_equal ? "never" : "always"),
            rewrite(shader, context.expression(id).tokens,
                    fmt::format("{} {} {}", gap, is_equal ? "<=" : ">", is_pixel ? "0.5" : "0.01"),
                    {context.operand_tokens(id, 0), context.operand_tokens(id, 1)}),
            {{context.where(source), "the value comes from here"}});
        return;
    }
}

} // namespace glibview::glsl::slips
