// Where GLSL defines no result but the author's meaning is plain, this pass gives that result, so that every
// driver draws the same picture.

#include "glsl/lower/undefined_results.hpp"

#include "glsl/lower/passes.hpp"
#include "glsl/semantics/nonconforming.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

/// Statements that set each number of `target`. A part that is very long, or has no known type, is left out.
std::string fill_code(const std::string& target, const Type& type, std::string_view number, int depth = 0) {
    constexpr int longest_array = 256;
    constexpr int deepest = 4;
    if (is_numeric(type))
        return fmt::format("{} = {}({}); ", target, to_string(type), number);
    if (depth == deepest || type.array_size < 0 || type.array_size > longest_array)
        return "";
    std::string code;
    // OpenGL ES allows only constant indices for an array of fragment outputs.
    if (type.array_size > 0 && type.array_size <= limits::render_targets && depth == 0) {
        for (int i = 0; i < type.array_size; ++i)
            code += fill_code(fmt::format("{}[{}]", target, i), element_of(type), number, depth + 1);
        return code;
    }
    if (type.array_size > 0) {
        const std::string counter = fmt::format("glv_element{}", depth);
        return fmt::format(
            "for (int {0} = 0; {0} < {1}; ++{0}) {{ {2}}} ", counter, type.array_size,
            fill_code(fmt::format("{}[{}]", target, counter), element_of(type), number, depth + 1));
    }
    if (const TypeDefinition* structure = structure_of(type)) {
        for (const StructMember& member : structure->members)
            code += fill_code(fmt::format("{}.{}", target, safe_name(member.name)), member.type, number,
                              depth + 1);
    }
    return code;
}

void add_after_declaration(const Shader& shader, const Variable& local, const std::string& code,
                           TokenEdits& edits) {
    for (const Statement& block : shader.statements) {
        if (block.kind != Statement::Kind::block || !block.tokens.contains(local.token))
            continue;
        for (const Index child : block.children) {
            const Statement& statement = shader.statements[child];
            if (statement.kind == Statement::Kind::declaration && statement.declaration == local.declaration)
                edits.wrap(statement.tokens, "", " " + code);
        }
        return;
    }
}

void add_after_emits(const Shader& shader, const std::string& code, TokenEdits& edits) {
    for (const Statement& statement : shader.statements) {
        if (statement.kind == Statement::Kind::expression &&
            shader.expressions[statement.expression].calls("EmitVertex"))
            edits.wrap(statement.tokens, "{ ", fmt::format(" {}}}", code));
    }
}

/// Makes a call go to a helper of the same parameters, `a`, `b` and `c`. In `body`, {0} is the result's type.
void call_helper(const LoweringContext& context, const Expression& call, std::string_view name,
                 std::string_view body) {
    const std::string result = to_string(call.type);
    std::string parameters;
    for (std::size_t i = 0; i < call.operands.size(); ++i)
        parameters += fmt::format("{}{} {}", i > 0 ? ", " : "",
                                  to_string(type_as_used(context.shader.operand(call, i))), "abc"[i]);
    const std::string definition =
        fmt::format("{} {}({}) {{ {} }}", result, name, parameters, fmt::format(fmt::runtime(body), result));
    if (std::ranges::count(context.edits.prelude, definition) == 0)
        context.edits.prelude.push_back(definition);
    context.edits.replace(call.token, std::string(name));
}

/// For a positive base, each of these gives the same bits as pow() itself.
void define_whole_power(const LoweringContext& context, const Expression& call, int exponent) {
    if (exponent == 0)
        call_helper(context, call, "glv_zeroth_pow", "return {0}(1.);");
    else if (exponent % 2 == 0)
        call_helper(context, call, "glv_even_pow", "return pow(abs(a), b);");
    else
        call_helper(context, call, "glv_odd_pow", "return sign(a) * pow(abs(a), b);");
}

/// The specification's own formula gives a falling curve for reversed edges. Equal edges give a step.
void define_smoothstep(const LoweringContext& context, const Expression& call) {
    const std::string body = fmt::format("{{0}} t = clamp((c - a) / (b - a), 0., 1.); "
                                         "return mix(t * (t * (3. - 2. * t)), step(a, c), {});",
                                         is_scalar(call.type) ? "a == b" : "equal({0}(a), {0}(b))");
    call_helper(context, call, "glv_smoothstep", body);
}

} // namespace

void fill_unset_value(const Shader& shader, const Hazard& hazard, std::string_view condition,
                      std::string_view number, TokenEdits& edits) {
    const auto guarded = [&](const std::string& code) {
        return condition.empty() ? code : fmt::format("if ({}) {{ {}}} ", condition, code);
    };
    const auto body_of = [&](Index function) {
        return shader.statements[shader.functions[function].body].tokens;
    };
    if (hazard.kind == Hazard::Kind::missing_return) {
        const Type& type = shader.functions[hazard.node].signature.result;
        const Index end = body_of(hazard.node).end;
        edits.wrap({end - 1, end},
                   guarded(fmt::format("{}; {}return glv_unset; ", declarator_text(type, "glv_unset"),
                                       fill_code("glv_unset", type, number))),
                   "");
        return;
    }
    const Variable& variable = shader.variables[hazard.node];
    const std::string code = guarded(fill_code(edits.names[hazard.node], variable.type, number));
    if (hazard.kind == Hazard::Kind::stale_output) {
        add_after_emits(shader, code, edits);
    } else if (variable.storage == Storage::local) {
        add_after_declaration(shader, variable, code, edits);
    } else if (variable.storage == Storage::parameter) {
        const Index begin = body_of(variable.function).begin;
        edits.wrap({begin, begin + 1}, "", " " + code);
    } else {
        edits.before_main.push_back(code);
    }
}

void lower_undefined_results(const LoweringContext& context) {
    const Shader& shader = context.shader;
    for (const Hazard& hazard : find_hazards(context.program, shader)) {
        if (!hazard.is_made_safe)
            continue;
        if (hazard.kind == Hazard::Kind::domain) {
            const Expression& call = shader.expressions[hazard.node];
            if (call.calls("pow"))
                define_whole_power(context, call, hazard.exponent);
            else
                define_smoothstep(context, call);
        } else if (hazard.kind == Hazard::Kind::index) {
            // WebGL does the same, so the page's picture is the desktop's.
            context.edits.wrap(shader.operand(shader.expressions[hazard.node], 1).tokens, "clamp(int((",
                               fmt::format(")), 0, {})", hazard.size - 1));
        } else if (hazard.kind == Hazard::Kind::missing_return) {
            fill_unset_value(shader, hazard, "", "0", context.edits);
        } else if (const Variable& variable = shader.variables[hazard.node];
                   !starts_undefined(shader, variable)) {
            fill_unset_value(shader, hazard, "", variable.name == "gl_FragDepth" ? "gl_FragCoord.z" : "0",
                             context.edits);
        }
    }
}

} // namespace glibview::glsl
