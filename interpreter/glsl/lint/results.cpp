#include "glsl/lint/checks.hpp"
#include "glsl/semantics/fragment_outputs.hpp"

#include <algorithm>

// Warnings about code that compiles, but draws nothing, always gives zero or throws a value away.
namespace glibview::glsl {
namespace {

/// Ends a message with the local variable that gets an output's value in its place, if there is one.
Hint shadowed_output_hint(const Shader& shader) {
    for (const Variable& output : shader.variables) {
        if (Hint hint = output.storage == Storage::output ? shadowing_hint(shader, output) : Hint();
            !hint.text.empty()) {
            hint.text.insert(0, "; ");
            return hint;
        }
    }
    return {};
}

void check_missing_results(const LintContext& context) {
    const Shader& shader = context.shader;
    const auto emits = [&](const Expression& call) {
        return (call.calls("EmitVertex") || call.calls("EmitStreamVertex")) && shader.is_reachable(call);
    };
    const auto is_result = [](const Variable& variable) {
        return variable.storage == Storage::output && variable.is_written();
    };
    const auto warn = [&](std::string_view problem, Hint hint = {}) {
        context.warn("no-result"_code, shader.functions[shader.main].name_tokens.back(), std::move(hint),
                     "the {} shader never {}", scene::stage_names[shader.stage], problem);
    };
    const Variable* position = shader.find_built_in("gl_Position");
    if (shader.stage == scene::Stage::geometry && std::ranges::none_of(shader.expressions, emits))
        warn("calls EmitVertex(), so nothing is drawn");
    else if (shader.feeds_fragments() && !(position && position->is_written()))
        warn("writes gl_Position, so nothing is drawn");
    else if (shader.stage == scene::Stage::fragment && context.program.source.needs_color &&
             std::ranges::none_of(shader.variables, is_result))
        warn("writes gl_FragColor or an 'out' variable, so its color is undefined",
             shadowed_output_hint(shader));
}

void check_fragment_outputs(const LintContext& context) {
    const Shader& shader = context.shader;
    const FragmentOutputs outputs = fragment_outputs(shader);
    for (const Index output : outputs.meant_as_inputs)
        context.warn(
            "misplaced-output"_code, shader.variables[output].token,
            qualifier_fix(shader, shader.variables[output], tok::kw_out, "in"),
            "'{}' reads as zero, because it is an output here; to get the {} shader's value, declare "
            "it as 'in'",
            shader.variables[output].name, scene::stage_names[shader.producer->stage]);
    for (const Index output : outputs.superfluous)
        context.warn("misplaced-output"_code, shader.variables[output].token,
                     qualifier_fix(shader, shader.variables[output], tok::kw_out, ""),
                     "a shader that writes {} can have no 'out' of its own; remove 'out' from '{}'",
                     outputs.built_in->name, shader.variables[output].name);
    if (const Variable* color = shader.find_built_in("gl_FragColor");
        color && color->is_written() && color != outputs.built_in)
        context.diagnostics.error(
            "misplaced-output"_code, shader.where(color->first_write),
            "a shader can't write both gl_FragColor and gl_FragData; write gl_FragData[0] here",
            FixBuilder(shader, "Write 'gl_FragData[0]'").replace_uses(*color, "gl_FragData[0]").build());
}

void check_constant_zeros(const LintContext& context) {
    const Shader& shader = context.shader;
    const auto is_digits = [&](Index index) {
        const Expression& operand = shader.expressions[index];
        return operand.kind == Expression::Kind::literal && operand.value > 0 &&
               !shader.tokens[operand.token].from_macro;
    };
    for (const Expression& expression : shader.expressions) {
        if (!shader.is_reachable(expression))
            continue;
        if (expression.value == 0 && shader.kind(expression.token) == tok::slash &&
            std::ranges::all_of(expression.operands, is_digits)) {
            const std::string division =
                fmt::format("{}./{}.", shader.operand(expression, 0).value.value_or(0),
                            shader.operand(expression, 1).value.value_or(0));
            context.warn("integer-division"_code, expression.tokens,
                         replace_fix(shader, expression.tokens, division),
                         "whole numbers divide to a whole number, so this is 0; write '{}'", division);
        } else if (expression.built_in && expression.built_in->name.starts_with("noise")) {
            context.warn("noise-function"_code, expression.token,
                         "'{}' gives 0 on most drivers; read a 'uniform sampler3D Noise3;' instead",
                         expression.built_in->name);
        }
    }
}

void check_commas(const LintContext& context) {
    const Shader& shader = context.shader;
    for (const Expression& group : shader.expressions) {
        const std::vector<Index> values = values_in_brackets(shader, group);
        if (values.empty() || group.conversion == Conversion::impossible) // The compile error then says it.
            continue;
        int components = 0;
        for (const Index value : values)
            components += shader.expressions[value].type.components();
        const std::string type = to_string(is_vector(group.expected) && group.expected.rows == components
                                               ? group.expected
                                               : Type{BaseType::float_, std::min(components, 4)});
        context.warn("comma-operator"_code, group.tokens,
                     components <= 4
                         ? Hint(fmt::format("to make a vector, write '{}' before the brackets", type),
                                prepend_fix(shader, group.tokens.begin, type))
                         : Hint("is the name of a function missing before the brackets?"),
                     "a list in plain brackets gives only its last value, '{}'; ",
                     shader.where(shader.expressions[values.back()].tokens).text());
    }
}

} // namespace

void check_results(const LintContext& context) {
    if (!may_miss_writes(context.shader))
        check_missing_results(context);
    if (context.shader.stage == scene::Stage::fragment)
        check_fragment_outputs(context);
    check_constant_zeros(context);
    check_commas(context);
}

} // namespace glibview::glsl
