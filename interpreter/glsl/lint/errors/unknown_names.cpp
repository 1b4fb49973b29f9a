#include "base/text.hpp"
#include "glsl/lint/errors/explain_error.hpp"
#include "glsl/semantics/linkage.hpp"
#include "glsl/semantics/preamble.hpp"
#include "glsl/syntax/keywords.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

/// Each of GLSL's names, with the names that C and HLSL have for the same thing.
constexpr auto foreign_names = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"vec2", "float2 half2"}, {"vec3", "float3 half3"},
    {"vec4", "float4 half4"}, {"mat3", "float3x3"},
    {"mat4", "float4x4"},     {"float", "half"},
    {"bool", "boolean"},      {"mix", "lerp"},
    {"fract", "frac"},        {"mod", "fmod fmodf"},
    {"abs", "fabs fabsf"},    {"atan", "atan2 atan2f arctan"},
    {"min", "fmin"},          {"max", "fmax"},
    {"inversesqrt", "rsqrt"}, {"log", "ln"},
    {"texture2D", "tex2D"},   {"texture3D", "tex3D"},
    {"dFdx", "ddx"},          {"dFdy", "ddy"},
});

/// The hint for a name that only another stage declares.
Hint other_stage_hint(const ShaderProgram& program, const Shader& shader, Index token) {
    const std::string_view name = shader.text(token);
    for (const auto& other : program.shaders.items) {
        if (!other || other.get() == &shader)
            continue;
        const bool is_earlier = other->stage < shader.stage;
        for (const Variable& variable : other->variables) {
            const bool is_uniform = is_user_variable(variable, Storage::uniform);
            if (variable.name != name ||
                (!is_uniform && !is_user_variable(variable, is_earlier ? Storage::output : Storage::input)))
                continue;
            const bool needs_array = !is_uniform && is_earlier && shader.stage != scene::Stage::fragment;
            const bool has_array = !is_uniform && other->stage != scene::Stage::vertex &&
                                   other->stage != scene::Stage::fragment && variable.type.array_size != 0;
            std::string direction;
            for (const tok::Kind word : interpolation_of(*other, variable))
                direction.append(tok::spellings[word]) += ' ';
            const bool is_old = shader.language_version() < 130 && shader.stage != scene::Stage::geometry &&
                                other->has_qualifier(variable, tok::kw_varying);
            direction += is_old ? "varying" : is_earlier ? "in" : "out";
            const std::string code =
                fmt::format("{} {} {}{};", is_uniform ? "uniform" : direction,
                            to_string(has_array ? element_of(variable.type) : variable.type), name,
                            needs_array ? "[]" : "");
            // A structure would have to be defined in this stage too.
            return Hint(fmt::format("; the {} shader has it, but this one needs its own '{}'",
                                    scene::stage_names[other->stage], code),
                        structure_of(variable.type) ? Fixes() : declare_fix(shader, token, code),
                        {{other->where(variable.token),
                          fmt::format("the {} shader declares it here", scene::stage_names[other->stage])}});
        }
    }
    return {};
}

std::string advice_for_other_stage(const Shader& shader, const BuiltIn& built_in) {
    const std::string lack = fmt::format("; a {} shader doesn't have it", scene::stage_names[shader.stage]);
    const std::string extension = to_utf8(shader.files[0]->path().extension());
    for (const scene::Stage stage : scene::all_stages) {
        if (stage != shader.stage && extension == scene::stage_extensions[stage])
            return fmt::format("{}, and the scene names this {} file as one", lack, extension);
    }
    if (built_in.kind == BuiltIn::Kind::attribute || built_in.name == "gl_Position")
        return lack + ", so pass it on from the vertex shader in an 'out' variable";
    return lack;
}

/// The hint for a name such as aVertex, which GSTAP would have declared.
Hint gstap_name_hint(const Shader& shader, Index token, const BuiltIn& built_in) {
    Hint hint("; declare it, or add GSTAP to the scene");
    if (built_in.kind == BuiltIn::Kind::uniform || built_in.kind == BuiltIn::Kind::attribute) {
        const std::string_view qualifier = built_in.kind == BuiltIn::Kind::uniform ? "uniform"
                                           : shader.language_version() < 130       ? "attribute"
                                                                                   : "in";
        hint.fixes = declare_fix(
            shader, token, fmt::format("{} {} {};", qualifier, to_string(built_in.type), shader.text(token)));
    }
    if (!shader.is_core()) {
        hint.text = fmt::format("; declare it, write {}, or add GSTAP to the scene", built_in.name);
        std::ranges::move(replace_fix(shader, one_token(token), built_in.name),
                          std::back_inserter(hint.fixes));
    }
    return hint;
}

bool misfits(const Type& type, const Expression& use) {
    return conversion_between(type, use.expected) > Conversion::implicit;
}

/// Every name that could stand for a value where `use` is.
std::vector<NameCandidate> values_in_scope(const ShaderProgram& program, const Shader& shader,
                                           const Expression& use) {
    using enum NameCandidate::Scope;
    std::vector<NameCandidate> known;
    for (const Variable& variable : shader.variables) {
        if (variable.scope.contains(use.token))
            known.push_back({std::string(variable.name), variable.function == none ? global : local,
                             misfits(variable.type, use)});
    }
    for (std::string& name : preamble_names(program.environment, shader.stage))
        known.push_back({std::move(name), built_in});
    for (const BuiltIn& variable : built_in_table().variables) {
        if (variable.stages.contains(shader.stage))
            known.push_back({variable.name, built_in, misfits(variable.type, use)});
    }
    for (const auto& definition : shader.macro_names)
        known.push_back({std::string(definition.first), macro});
    for (const char* keyword : {"true", "false", "discard"})
        known.push_back({keyword, built_in});
    return known;
}

Hint unknown_variable_hint(const ShaderProgram& program, const Shader& shader, const Expression& use) {
    const std::string_view name = shader.text(use.token);
    const Variable* elsewhere = nullptr;
    for (const Variable& variable : shader.variables) {
        if (!variable.scope.contains(use.token) && variable.name == name &&
            variable.storage != Storage::member &&
            (variable.function == use.caller || variable.storage >= Storage::global))
            elsewhere = &variable;
    }
    if (elsewhere && elsewhere->declarator.contains(use.token))
        return Hint("; it can't be used in its own declaration");
    if (elsewhere) {
        const Location declared = shader.where(elsewhere->token);
        return Hint(
            fmt::format("; it is declared on line {}, {}", declared.line(),
                        elsewhere->token > use.token ? "after this use" : "but only for the block there"),
            {}, {{declared, "it is declared here"}});
    }
    if (Hint hint = other_stage_hint(program, shader, use.token); !hint.text.empty())
        return hint;
    for (const BuiltIn& built_in : built_in_table().variables) {
        if (!built_in.stages.contains(shader.stage) && built_in.name == name)
            return Hint(advice_for_other_stage(shader, built_in));
    }
    if (const BuiltIn* built_in = find_built_in(built_in_aliased_by(name), shader.stage))
        return gstap_name_hint(shader, use.token, *built_in);
    Hint hint = spelling_hint(shader, use.token, values_in_scope(program, shader, use));
    if (!is_one_of(name, "PI M_PI") || !hint.text.empty())
        return hint;
    const std::string code = fmt::format("const float {} = 3.14159265;", name);
    return Hint(fmt::format("; GLSL has no pi, so add '{}'", code), declare_fix(shader, use.token, code));
}

/// Adds a prototype above the caller, for a function that is defined after it.
Fixes prototype_fix(const Shader& shader, const Function& function, Index call) {
    for (const Declaration& declaration : shader.declarations) {
        if (declaration.body == none || declaration.body != function.body)
            continue;
        FixBuilder fix(shader, fmt::format("Declare '{}' before this call", function.name));
        const TokenRange heading{declaration.tokens.begin, shader.statements[function.body].tokens.begin};
        return fix.declare_above(call, fmt::format("{};", fix.quote(heading))).build();
    }
    return {};
}

Hint unknown_function_hint(const Shader& shader, Index token) {
    using enum NameCandidate::Scope;
    const std::string_view name = shader.text(token);
    std::vector<NameCandidate> known;
    for (const char* old_name : {"texture1D", "texture2D", "texture3D", "textureCube"})
        known.push_back({old_name, built_in});
    for (const auto& entry : built_in_table().functions)
        known.push_back({std::string(entry.first), built_in});
    for (const char* constructor : {"vec2", "vec3", "vec4", "mat3", "mat4", "float"})
        known.push_back({constructor, built_in});
    for (const Function& function : shader.functions) {
        if (function.name == name) {
            const Location defined = shader.where(function.name_tokens.front());
            return Hint(fmt::format("; it is defined on line {}, and must come before its first call",
                                    defined.line()),
                        prototype_fix(shader, function, token), {{defined, "it is defined here"}});
        }
        known.push_back({std::string(function.name), global});
    }
    for (const Variable& variable : shader.variables) {
        if (variable.name == name)
            return Hint("; it is a variable, so is a '*' missing?", append_fix(shader, token, " * "));
    }
    if (is_one_of(name, "print printf"))
        return Hint("; to see a shader's values, use 'glibview probe'");
    if (is_one_of(name, "tex2D tex3D") && shader.language_version() >= 130)
        return Hint("; GLSL calls it 'texture'", replace_fix(shader, one_token(token), "texture"));
    Hint foreign = foreign_name_hint(shader, token);
    return foreign.text.empty() ? spelling_hint(shader, token, std::move(known)) : foreign;
}

ErrorExplanation explain_unknown_member(const Shader& shader, const Expression& member) {
    const Type& owner = shader.expressions[member.operands[0]].type;
    std::vector<NameCandidate> known;
    for (const StructMember& known_member : owner.definition->members)
        known.push_back(
            {.name = std::string(known_member.name), .has_wrong_type = misfits(known_member.type, member)});
    return {member.token, fmt::format("{} has no member '{}'", owner.name(), shader.text(member.token)),
            spelling_hint(shader, member.token, std::move(known))};
}

/// Turns `saturate(x)` into `clamp(x, 0., 1.)`.
Fixes saturate_fix(const Shader& shader, Index token) {
    if (shader.kind(token + 1) != tok::left_paren)
        return {};
    return FixBuilder(shader, "Write 'clamp(..., 0., 1.)'")
        .include(replace_fix(shader, one_token(token), "clamp"))
        .insert_before(closing_bracket(shader, token + 1), ", 0., 1.")
        .build();
}

} // namespace

Hint foreign_name_hint(const Shader& shader, Index token) {
    if (shader.text(token) == "saturate")
        return Hint("; GLSL calls it 'clamp(x, 0., 1.)'", saturate_fix(shader, token));
    for (const auto& [own, others] : foreign_names) {
        if (is_one_of(shader.text(token), others))
            return Hint(fmt::format("; GLSL calls it '{}'", own),
                        replace_fix(shader, one_token(token), std::string(own)));
    }
    return {};
}

ErrorExplanation explain_unknown_name(const ShaderProgram& program, const Shader& shader,
                                      const Expression& expression) {
    const std::string_view name = shader.text(expression.token);
    if (expression.kind == Expression::Kind::member)
        return explain_unknown_member(shader, expression);
    if (expression.kind == Expression::Kind::call)
        return {expression.token, fmt::format("there is no function '{}'", name),
                unknown_function_hint(shader, expression.token)};
    return {expression.token, fmt::format("'{}' undeclared", name),
            unknown_variable_hint(program, shader, expression)};
}

} // namespace glibview::glsl
