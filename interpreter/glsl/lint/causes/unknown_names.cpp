#include "base/text.hpp"
#include "glsl/lint/causes/causes.hpp"
#include "glsl/semantics/hosts.hpp"
#include "glsl/semantics/linkage.hpp"
#include "glsl/syntax/vocabulary.hpp"

#include <fmt/format.h>

namespace glibview::glsl {
namespace {

/// GLSL's word, and those of C and HLSL for the same.
constexpr auto foreign_names = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"vec2", "float2 half2"},
    {"vec3", "float3 half3"},
    {"vec4", "float4 half4"},
    {"mat3", "float3x3"},
    {"mat4", "float4x4"},
    {"float", "half"},
    {"bool", "boolean"},
    {"mix", "lerp"},
    {"fract", "frac"},
    {"mod", "fmod fmodf"},
    {"abs", "fabs fabsf"},
    {"atan", "atan2 atan2f arctan"},
    {"min", "fmin"},
    {"max", "fmax"},
    {"inversesqrt", "rsqrt"},
    {"log", "ln"},
    {"texture2D", "tex2D"},
    {"texture3D", "tex3D"},
    {"dFdx", "ddx"},
    {"dFdy", "ddy"},
    {"clamp(x, 0., 1.)", "saturate"},
});

/// Another stage's declaration, which this one lacks its own copy of.
std::string advice_from_other_stages(const Program& program, const Shader& shader, std::string_view name) {
    for (const auto& other : program.shaders.items) {
        if (!other || other.get() == &shader)
            continue;
        const bool is_earlier = other->stage < shader.stage;
        for (const Variable& variable : other->variables) {
            const bool is_uniform = is_plain(variable, Storage::uniform);
            if (variable.name != name ||
                (!is_uniform && !is_plain(variable, is_earlier ? Storage::output : Storage::input)))
                continue;
            const bool needs_array = !is_uniform && is_earlier && shader.stage != Stage::fragment;
            const bool has_array = !is_uniform && other->stage != Stage::vertex &&
                                   other->stage != Stage::fragment && variable.type.array_size != 0;
            std::string direction;
            for (const tok::Kind word : interpolation_of(*other, variable))
                direction.append(tok::spellings[word]) += ' ';
            const bool is_old = shader.language_version() < 130 && shader.stage != Stage::geometry &&
                                other->has_qualifier(variable, tok::kw_varying);
            direction += is_old ? "varying" : is_earlier ? "in" : "out";
            return fmt::format("; the {} shader has it, but this one needs its own '{} {} {}{};'",
                               stage_names[other->stage], is_uniform ? "uniform" : direction,
                               to_string(has_array ? element_of(variable.type) : variable.type), name,
                               needs_array ? "[]" : "");
        }
    }
    return "";
}

std::string advice_for_other_stage(const Shader& shader, const BuiltIn& built_in) {
    const std::string lack = fmt::format("; a {} shader doesn't have it", stage_names[shader.stage]);
    const std::string extension = to_utf8(shader.files[0]->path().extension());
    for (const Stage stage : all_stages) {
        if (stage != shader.stage && extension == stage_extensions[stage])
            return fmt::format("{}, and the scene names this {} file as one", lack, extension);
    }
    if (built_in.kind == BuiltIn::Kind::attribute || built_in.name == "gl_Position")
        return lack + ", so pass it on from the vertex shader in an 'out' variable";
    return lack;
}

std::string advice_for_variable(const Program& program, const Shader& shader, const Expression& use) {
    const std::string_view name = shader.text(use.token);
    std::vector<std::string> known = host_names(program.host, shader.stage);
    const Variable* elsewhere = nullptr;
    for (const Variable& variable : shader.variables) {
        if (variable.scope.contains(use.token))
            known.emplace_back(variable.name);
        else if (variable.name == name && variable.storage != Storage::member &&
                 (variable.function == use.caller || variable.storage >= Storage::global))
            elsewhere = &variable;
    }
    if (elsewhere && elsewhere->declarator.contains(use.token))
        return "; it can't be used in its own declaration";
    if (elsewhere) {
        return fmt::format("; it is declared on line {}, {}", shader.where(elsewhere->token).line(),
                           elsewhere->token > use.token ? "after this use" : "but only for the block there");
    }
    if (std::string advice = advice_from_other_stages(program, shader, name); !advice.empty())
        return advice;
    for (const BuiltIn& built_in : built_in_table().variables) {
        if (built_in.stages.contains(shader.stage))
            known.push_back(built_in.name);
        else if (built_in.name == name)
            return advice_for_other_stage(shader, built_in);
    }
    if (const std::string built_in = built_in_behind(name); find_built_in(built_in, shader.stage))
        return shader.is_core() ? "; declare it, or add GSTAP to the scene"
                                : fmt::format("; declare it, write {}, or add GSTAP to the scene", built_in);
    for (const auto& macro : shader.macro_names)
        known.emplace_back(macro.first);
    known.insert(known.end(), {"true", "false", "discard"});
    std::string suggestion = did_you_mean(name, known);
    if (is_one_of(name, "PI M_PI") && suggestion.empty())
        return fmt::format("; GLSL has no pi, so add 'const float {} = 3.14159265;'", name);
    return suggestion;
}

std::string advice_for_function(const Shader& shader, std::string_view name) {
    std::vector<std::string> known{"texture1D", "texture2D", "texture3D", "textureCube"};
    for (const auto& entry : built_in_table().functions)
        known.emplace_back(entry.first);
    known.insert(known.end(), {"vec2", "vec3", "vec4", "mat3", "mat4", "float"});
    for (const Function& function : shader.functions) {
        if (function.name == name) {
            return fmt::format("; it is defined on line {}, and must come before its first call",
                               shader.where(function.name_tokens.front()).line());
        }
        known.emplace_back(function.name);
    }
    for (const Variable& variable : shader.variables) {
        if (variable.name == name)
            return "; it is a variable, so is a '*' missing?";
    }
    if (is_one_of(name, "print printf"))
        return "; to see a shader's values, use 'glibview probe'";
    if (is_one_of(name, "tex2D tex3D") && shader.language_version() >= 130)
        return "; GLSL calls it 'texture'";
    const std::string foreign = advice_for_foreign_name(name);
    return foreign.empty() ? did_you_mean(name, known) : foreign;
}

std::string describe_unknown_member(const Shader& shader, const Expression& member) {
    const Type& owner = shader.expressions[member.operands[0]].type;
    std::vector<std::string> known;
    for (const Member& known_member : owner.definition->members)
        known.emplace_back(known_member.name);
    const std::string_view name = shader.text(member.token);
    return fmt::format("{} has no member '{}'{}", owner.name(), name, did_you_mean(name, known));
}

} // namespace

std::string advice_for_foreign_name(std::string_view name) {
    for (const auto& [own, others] : foreign_names) {
        if (is_one_of(name, others))
            return fmt::format("; GLSL calls it '{}'", own);
    }
    return "";
}

Cause explain_unknown_name(const Program& program, const Shader& shader, const Expression& expression) {
    const std::string_view name = shader.text(expression.token);
    if (expression.kind == Expression::Kind::member)
        return {expression.token, describe_unknown_member(shader, expression)};
    if (expression.kind == Expression::Kind::call)
        return {expression.token,
                fmt::format("there is no function '{}'{}", name, advice_for_function(shader, name))};
    return {expression.token,
            fmt::format("'{}' undeclared{}", name, advice_for_variable(program, shader, expression))};
}

} // namespace glibview::glsl
