#include "glsl/lint/hazard_messages.hpp"

#include "glsl/lint/fixes.hpp"
#include "glsl/semantics/constant_folder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

constexpr std::string_view made_safe_text =
    ". glibview gives the one that you mean, but glman or your own program may not";

/// What is wrong with a call's arguments, and the edit that keeps them inside its domain.
struct DomainAdvice {
    std::string_view problem;
    /// The argument that `pattern` replaces, or none for the whole call. In `pattern`, {0} to {2} are the
    /// arguments as the user wrote them.
    Index argument = none;
    std::string_view pattern;
    std::string_view remedy; ///< What to do, if there is no pattern.
};

DomainAdvice power_advice(const Shader& shader, const Hazard& hazard) {
    constexpr std::string_view problem = "a negative base";
    if (!hazard.is_made_safe)
        return {problem, 0, "max({0}, 0.)"};
    const Expression& base = shader.operand(shader.expressions[hazard.node], 0);
    if (hazard.exponent % 2 == 0)
        return {problem, 0, "abs({0})"};
    const bool repeats_call = base.function != none;
    return repeats_call ? DomainAdvice{problem, none, "", "multiply the base by itself instead"}
                        : DomainAdvice{problem, none, "(sign({0}) * pow(abs({0}), {1}))"};
}

DomainAdvice clamp_advice(const Shader& shader, const Expression& call) {
    constexpr std::string_view problem = "a lower limit that is above its upper limit";
    const ConstantFolder constants(shader);
    const auto is_constant = [&](std::size_t i) {
        return constants.component_of(call.operands[i]).has_value();
    };
    if (is_constant(0) && is_constant(1))
        return {problem, none, "clamp({2}, {0}, {1})"};
    return is_constant(1) && is_constant(2) ? DomainAdvice{problem, none, "clamp({0}, {2}, {1})"}
                                            : DomainAdvice{problem, 2, "max({1}, {2})"};
}

DomainAdvice advice_for(const Shader& shader, const Hazard& hazard) {
    using enum DomainRule::Fault;
    const Expression& call = shader.expressions[hazard.node];
    switch (hazard.rule->fault) {
    case negative_base: return power_advice(shader, hazard);
    case zero_power: return {"a base of 0 and an exponent that is not positive", 0, "max({0}, 1e-6)"};
    case negative: return {"a negative number", 0, "max({0}, 0.)"};
    case not_positive: return {"a number that is not positive", 0, "max({0}, 1e-6)"};
    case beyond_one:
        return {"a number that is not between -1 and 1", 0,
                call.calls("atanh") ? "clamp({0}, -0.999999, 0.999999)" : "clamp({0}, -1., 1.)"};
    case below_one: return {"a number below 1", 0, "max({0}, 1.)"};
    case zero_angle: return {"two zeros", 1, "{1} + 1e-9"};
    case zero_vector:
        return {"a vector of length 0", none,
                shader.operand(call, 0).use != none ? "({0} / max(length({0}), 1e-6))"
                                                    : "(({0}) / max(length({0}), 1e-6))"};
    case singular_matrix: return {"a matrix whose determinant is 0", none, "", "look for a scale of 0"};
    case reversed_limits: return clamp_advice(shader, call);
    case reversed_edges:
        return {"a first edge that is above its second", none, "(1. - smoothstep({1}, {0}, {2}))"};
    case equal_edges: return {"two equal edges", none, "step({0}, {2})"};
    case zero_by_zero: return {"0 and 0", 1, "({1} + 1e-9)"};
    case zero_divisor:
        return {"a divisor of 0", 1,
                call.calls("mod")                     ? "max({1}, 1e-6)"
                : call.type.base == BaseType::integer ? "max({1}, 1)"
                                                      : "max({1}, 1u)"};
    case negative_quotient:
        return {"a negative whole number that leaves a remainder", none, "",
                "divide floats, and round with floor()"};
    case negative_remainder:
        return {"a negative number", none,
                is_scalar(call.type) && call.kind == Expression::Kind::binary
                    ? "int(mod(float({0}), float({1})))"
                    : "",
                "use mod() on floats"};
    case long_shift: return {"a shift that is not from 0 to 31", none, "", "keep the shift in that range"};
    case outside_bits: return {"bits beyond the 32 that a number has", none, "", "choose fewer bits"};
    case outside_texture:
        return {"a place outside its texture", 1, "clamp({1}, ivec2(0), textureSize({0}, {2}) - 1)"};
    }
    return {};
}

/// Such as ", as in pow(-0.42, 2)". A number is given in full if rounding would hide that it is beyond 1.
std::string example_text(const Shader& shader, const Hazard& hazard, glm::vec3 values) {
    const Expression& call = shader.expressions[hazard.node];
    if (hazard.rule->fault == DomainRule::Fault::outside_texture)
        return fmt::format(", such as ({}, {})", values.x, values.y);
    if (!hazard.rule->whole_value.empty() || hazard.rule->fault == DomainRule::Fault::zero_by_zero)
        return "";
    std::vector<std::string> numbers;
    for (int i = 0; i < static_cast<int>(call.operands.size()); ++i) {
        const bool is_exact = hazard.rule->is_integer == true || std::abs(std::abs(values[i]) - 1) < 0.01F;
        numbers.push_back(is_exact ? fmt::format("{}", values[i]) : fmt::format("{:.3g}", values[i]));
    }
    if (call.built_in)
        return fmt::format(", as in {}({})", call.built_in->name, fmt::join(numbers, ", "));
    return fmt::format(", as in {} {} {}", numbers[0], shader.text(call.token), numbers[1]);
}

/// "write 'X'" with its fix, where X replaces `range`, and is `pattern` filled in with a call's arguments.
Hint rewriting_hint(const Shader& shader, const Expression& call, TokenRange range,
                    std::string_view pattern) {
    const auto fill = [&](const std::array<std::string_view, 3>& parts) {
        return fmt::format(fmt::runtime(pattern), parts[0], parts[1], parts[2]);
    };
    FixBuilder quotes(shader, "");
    std::array<std::string_view, 3> typed;
    for (std::size_t i = 0; i < call.operands.size(); ++i)
        typed[i] = quotes.quote(shader.operand(call, i).tokens);
    const bool is_quoted =
        std::ranges::none_of(std::span(typed).first(call.operands.size()), &std::string_view::empty);
    const Fixes fixes = is_quoted ? replace_fix(shader, range, fill(typed)) : Fixes();
    constexpr std::size_t longest_advice = 70;
    const bool is_short =
        !fixes.empty() && fill(typed).size() <= longest_advice && fill(typed).find('\n') == std::string::npos;
    return Hint(fmt::format("write '{}'", is_short ? fill(typed) : fill({"...", "...", "..."})), fixes);
}

Diagnostic describe_domain(const Shader& shader, const Hazard& hazard, const HazardRecord& record) {
    const Expression& call = shader.expressions[hazard.node];
    const DomainAdvice advice = advice_for(shader, hazard);
    const TokenRange edited =
        advice.argument == none ? call.tokens : shader.operand(call, advice.argument).tokens;
    Hint hint = advice.pattern.empty() ? Hint(std::string(advice.remedy))
                                       : rewriting_hint(shader, call, edited, advice.pattern);
    // Every driver that we know of rounds a quotient towards zero.
    const bool is_note = hazard.is_made_safe || hazard.rule->fault == DomainRule::Fault::negative_quotient;
    return {fmt::format("{} is given {}{}{}. GLSL defines no result for that{}; {}",
                        call.built_in ? fmt::format("{}()", call.built_in->name)
                                      : fmt::format("'{}'", shader.text(call.token)),
                        advice.problem, record.how_often,
                        record.values ? example_text(shader, hazard, *record.values) : "",
                        hazard.is_made_safe ? made_safe_text : ", so the picture depends on the driver",
                        hint.text),
            shader.where(call.tokens),
            "undefined-result"_code,
            is_note ? Severity::note : Severity::warning,
            {},
            std::move(hint.fixes)};
}

Diagnostic describe_index(const Shader& shader, const Hazard& hazard, const HazardRecord& record) {
    const Expression& element = shader.expressions[hazard.node];
    Hint hint = rewriting_hint(shader, element, shader.operand(element, 1).tokens,
                               fmt::format(shader.operand(element, 1).type.base == BaseType::integer
                                               ? fmt::runtime("clamp({{1}}, 0, {})")
                                               : fmt::runtime("min({{1}}, {}u)"),
                                           hazard.size - 1));
    return {fmt::format(
                "this index is {}{}, but '{}' has only the elements 0 to {}. glibview takes the nearest one, "
                "but glman or your own program may not; correct the index, or {}",
                record.values ? fmt::format("{}", record.values->x) : "out of range", record.how_often,
                shader.text(shader.operand(element, 0).tokens), hazard.size - 1, hint.text),
            shader.where(element.tokens),
            "index-out-of-range"_code,
            Severity::note,
            {},
            std::move(hint.fixes)};
}

Diagnostic describe_derivative(const Shader& shader, const Hazard& hazard, const HazardRecord& record) {
    const Expression& call = shader.expressions[hazard.node];
    const bool is_lookup = call.built_in->name.starts_with("texture");
    Hint hint = call.calls("texture") && call.operands.size() == 2
                    ? rewriting_hint(shader, call, call.tokens, "textureLod({0}, {1}, 0.)")
                    : Hint();
    return {fmt::format(
                "{}() compares neighbouring pixels{}, but{} a neighbour takes another branch and skips this "
                "call. "
                "GLSL defines no result then, so the edge depends on the driver; make the call before the "
                "branch{}{}",
                call.built_in->name, is_lookup ? " to choose a mipmap" : "", record.how_often,
                hint.text.empty() ? "" : ", or ", hint.text),
            shader.where(call.tokens),
            "derivative-in-branch"_code,
            Severity::warning,
            {},
            std::move(hint.fixes)};
}

TokenRange body_tokens(const Shader& shader, Index function) {
    return shader.statements[shader.functions[function].body].tokens;
}

Diagnostic describe_missing_return(const Shader& shader, const Hazard& hazard) {
    const Function& function = shader.functions[hazard.node];
    const Index closing_brace = body_tokens(shader, hazard.node).end - 1;
    const bool has_zero = is_numeric(function.signature.result);
    const std::string line = fmt::format("return {};", zero_literal(function.signature.result));
    return {fmt::format(
                "'{}' can end without a 'return'. glibview then gives 0, but glman or your own program may "
                "give anything; add {} at its end",
                function.name, has_zero ? fmt::format("'{}'", line) : "one"),
            shader.where(function.name_tokens.back()),
            "missing-return"_code,
            Severity::note,
            {{shader.where(closing_brace), "it ends here"}},
            has_zero ? FixBuilder(shader, fmt::format("Add '{}'", line))
                           .insert_line_after(closing_brace - 1, line)
                           .build()
                     : Fixes()};
}

/// The first place where the shader reads a part of the variable that may have no value, if there is one.
std::vector<RelatedPlace> first_unset_read(const ShaderProgram& program, const Hazard& hazard) {
    const Shader& shader = *program.shaders[hazard.stage];
    for (const flow::Value& read : program.data_flow->values) {
        if (read.op == flow::Op::read && read.stage == hazard.stage && read.variable == hazard.node &&
            (read.accessed & ~read.always_set()) != 0)
            return {{shader.where(shader.expressions[read.expression].tokens), "it is read here"}};
    }
    return {};
}

Diagnostic describe_stale_output(const Shader& shader, const Variable& output) {
    Diagnostic found{
        fmt::format("'{}' is not written again after EmitVertex(), which leaves every output undefined. Some "
                    "drivers keep the old value, and others don't; write it before each EmitVertex()",
                    output.name),
        shader.where(output.first_write), "unset-output"_code, Severity::warning};
    FixBuilder fix(shader, fmt::format("Keep '{}' across EmitVertex()", output.name));
    for (const Statement& emit : shader.statements) {
        if (emit.kind != Statement::Kind::expression ||
            !shader.expressions[emit.expression].calls("EmitVertex"))
            continue;
        if (found.related.empty())
            found.related.push_back({shader.where(emit.tokens), "the vertex is emitted here"});
        fix.insert_before(emit.tokens.begin,
                          fmt::format("{{ {} kept = {}; ", to_string(output.type), output.name))
            .insert_after(emit.tokens.end - 1, fmt::format(" {} = kept; }}", output.name));
    }
    found.fixes = is_numeric(output.type) ? fix.build() : Fixes();
    return found;
}

Diagnostic describe_unset(const ShaderProgram& program, const Hazard& hazard) {
    const Shader& shader = *program.shaders[hazard.stage];
    const Variable& variable = shader.variables[hazard.node];
    std::vector<RelatedPlace> read = first_unset_read(program, hazard);
    const bool has_zero = is_numeric(variable.type);
    if (variable.storage == Storage::parameter && !read.empty())
        return {
            fmt::format(
                "'{}' is read before it is written. An 'out' parameter does not get the caller's value, so "
                "it is taken as 0; write 'inout'",
                variable.name),
            shader.where(variable.token),
            "unset-variable"_code,
            Severity::warning,
            std::move(read),
            qualifier_fix(shader, variable, tok::kw_out, "inout")};
    if (variable.storage == Storage::local || variable.storage == Storage::global)
        return {
            fmt::format(
                "'{}' is sometimes read before all of it has a value, so that part is taken as 0; give it a "
                "value where it is declared",
                variable.name),
            shader.where(variable.token),
            "unset-variable"_code,
            Severity::warning,
            std::move(read),
            has_zero ? append_fix(shader, variable.token, " = " + zero_literal(variable.type)) : Fixes()};

    const bool is_parameter = variable.storage == Storage::parameter;
    const Index function = is_parameter ? variable.function : shader.main;
    const bool is_depth = variable.name == "gl_FragDepth";
    const std::string value = is_depth ? "gl_FragCoord.z" : zero_literal(variable.type);
    const std::string line = fmt::format("{} = {};", variable.name, value);
    Diagnostic found{
        fmt::format("'{}' is not always written. glibview then makes it {}, but glman or your own program "
                    "may give anything; give it a value at the start of {}()",
                    variable.name, is_depth ? value : "0", shader.functions[function].name),
        shader.where(variable.is_written() ? variable.first_write : variable.token), "unset-output"_code,
        Severity::note};
    if (!variable.built_in && variable.is_written())
        found.related.push_back(
            {shader.where(variable.token), fmt::format("'{}' is declared here", variable.name)});
    if (has_zero)
        found.fixes = FixBuilder(shader, fmt::format("Add '{}'", line))
                          .insert_line_after(body_tokens(shader, function).begin, line)
                          .build();
    return found;
}

} // namespace

Diagnostic describe_hazard(const ShaderProgram& program, const Hazard& hazard, const HazardRecord& record) {
    const Shader& shader = *program.shaders[hazard.stage];
    switch (hazard.kind) {
    case Hazard::Kind::domain: return describe_domain(shader, hazard, record);
    case Hazard::Kind::index: return describe_index(shader, hazard, record);
    case Hazard::Kind::unset: return describe_unset(program, hazard);
    case Hazard::Kind::stale_output: return describe_stale_output(shader, shader.variables[hazard.node]);
    case Hazard::Kind::missing_return: return describe_missing_return(shader, hazard);
    case Hazard::Kind::derivative: return describe_derivative(shader, hazard, record);
    case Hazard::Kind::color: break;
    }
    return {fmt::format("the colour is NaN or infinite{}", record.how_often),
            shader.where(shader.functions[shader.main].name_tokens.back()), "bad-color"_code,
            Severity::warning};
}

} // namespace glibview::glsl
