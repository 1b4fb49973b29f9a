#include "glsl/semantics/hosts.hpp"

#include "glsl/syntax/tokenizer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

struct HostName {
    std::string_view name;
    std::string_view declaration;
};

constexpr auto shadertoy_names = std::to_array<HostName>({
    {"iResolution", "uniform vec3"},
    {"iTime", "uniform float"},
    {"iGlobalTime", "uniform float"},
    {"iTimeDelta", "uniform float"},
    {"iFrame", "uniform int"},
    {"iFrameRate", "uniform float"},
    {"iMouse", "uniform vec4"},
    {"iDate", "uniform vec4"},
    {"iSampleRate", "uniform float"},
    {"iChannelTime", "uniform float[4]"},
    {"iChannelResolution", "uniform vec3[4]"},
});

constexpr auto shadertoy_channels =
    std::to_array<std::string_view>({"iChannel0", "iChannel1", "iChannel2", "iChannel3"});

constexpr auto three_js_attributes = std::to_array<HostName>({
    {"position", "in vec3"},
    {"normal", "in vec3"},
    {"uv", "in vec2"},
    {"color", "in vec3"},
    {"tangent", "in vec4"},
});

constexpr auto three_js_uniforms = std::to_array<HostName>({
    {"modelMatrix", "uniform mat4"},
    {"viewMatrix", "uniform mat4"},
    {"projectionMatrix", "uniform mat4"},
    {"modelViewMatrix", "uniform mat4"},
    {"normalMatrix", "uniform mat3"},
    {"cameraPosition", "uniform vec3"},
});

/// Each with its first token.
using UndeclaredNames = std::map<std::string_view, Index>;

UndeclaredNames undeclared_names(const Shader& shader) {
    UndeclaredNames names;
    for (const Expression& expression : shader.expressions) {
        if (expression.kind == Expression::Kind::name && expression.use == none)
            names.try_emplace(shader.text(expression.token), expression.token);
    }
    return names;
}

/// Shadertoy's page chooses it, so here only its uses can tell.
std::string channel_type(const Shader& shader, std::string_view channel) {
    for (const Expression& call : shader.expressions) {
        if (call.kind != Expression::Kind::call)
            continue;
        for (std::size_t i = 0; i < call.operands.size(); ++i) {
            const Expression& argument = shader.operand(call, i);
            if (argument.kind != Expression::Kind::name || shader.text(argument.token) != channel)
                continue;
            if (call.function != none) {
                const std::vector<Index>& parameters = shader.functions[call.function].parameters;
                if (i < parameters.size() && parameters[i] != none &&
                    sampler_of(shader.variables[parameters[i]].type))
                    return std::string(shader.variables[parameters[i]].type.name());
            } else if (i == 0 && call.operands.size() > 1 && shader.operand(call, 1).type.rows == 3 &&
                       shader.text(call.token).find("Proj") == std::string_view::npos) {
                return shader.text(call.token) == "texelFetch" ? "sampler3D" : "samplerCube";
            }
        }
    }
    return "sampler2D";
}

/// Code after an open brace would hide where the fault is.
bool braces_match(const Shader& shader) {
    return std::ranges::count(shader.tokens, "{", &Token::text) ==
           std::ranges::count(shader.tokens, "}", &Token::text);
}

void declare_missing(const Shader& shader, const UndeclaredNames& undeclared, std::span<const HostName> names,
                     HostCode& code) {
    for (const auto& [name, declaration] : names) {
        if (const auto used = undeclared.find(name); used != undeclared.end())
            code.declarations.push_back(
                {fmt::format("{} {};", declaration, name), shader.tokens[used->second]});
    }
}

HostCode shadertoy_code(const Shader& shader, const Token& entry, bool keeps_alpha) {
    HostCode code{Host::shadertoy};
    const UndeclaredNames undeclared = undeclared_names(shader);
    declare_missing(shader, undeclared, shadertoy_names, code);
    for (const auto& [name, token] : undeclared) {
        if (shadertoy_channel(name))
            code.declarations.push_back(
                {fmt::format("uniform {} {};", channel_type(shader, name), name), shader.tokens[token]});
    }
    if (shader.main == none && braces_match(shader))
        code.main = {fmt::format("void main() {{ mainImage(gl_FragColor, gl_FragCoord.xy); {} }}",
                                 keeps_alpha ? "" : "gl_FragColor.a = 1.;"),
                     entry};
    return code.main || !code.declarations.empty() ? code : HostCode();
}

/// One undeclared name is more likely a slip.
bool is_for_three_js(const Shader& vertex, const UndeclaredNames& undeclared) {
    const auto is_undeclared = [&](const HostName& known) { return undeclared.contains(known.name); };
    const bool has_own_position =
        vertex.find_built_in("gl_Vertex") != nullptr ||
        std::ranges::count(vertex.variables, Storage::input, &Variable::storage) > 0;
    return undeclared.contains("position") &&
           (!has_own_position || std::ranges::any_of(three_js_uniforms, is_undeclared));
}

std::vector<Token> tokens_of(const HostCode::Piece& piece, Preprocessed& shader) {
    std::vector<Token> tokens =
        tokenize(shader.made_text->emplace_back(piece.text), 0, piece.text.size(), *shader.made_text).tokens;
    tokens.pop_back();
    for (Token& token : tokens) {
        token.file = piece.place.file;
        token.offset = piece.place.offset;
        token.length = piece.place.length;
        token.from_macro = true;
    }
    return tokens;
}

} // namespace

HostCode missing_host_code(const Shader& shader, const ProgramSource& source, Host earlier) {
    if (shader.failed)
        return {};
    if (const auto entry = std::ranges::find(shader.tokens, "mainImage", &Token::text);
        shader.stage == Stage::fragment && entry != shader.tokens.end())
        return shadertoy_code(shader, *entry, source.draws_into_texture);

    const UndeclaredNames undeclared = undeclared_names(shader);
    if (shader.stage == Stage::vertex ? !is_for_three_js(shader, undeclared) : earlier != Host::three_js)
        return {};
    HostCode code{Host::three_js};
    declare_missing(shader, undeclared, three_js_uniforms, code);
    if (shader.stage == Stage::vertex)
        declare_missing(shader, undeclared, three_js_attributes, code);
    return code;
}

void add_host_code(Preprocessed& shader, const HostCode& code) {
    const auto insert = [&](std::size_t at, const HostCode::Piece& piece) {
        const std::vector<Token> tokens = tokens_of(piece, shader);
        shader.tokens.insert(shader.tokens.begin() + static_cast<std::ptrdiff_t>(at), tokens.begin(),
                             tokens.end());
        return at + tokens.size();
    };
    std::size_t next = 0;
    for (const HostCode::Piece& declaration : code.declarations)
        next = insert(next, declaration);
    if (code.main)
        insert(shader.tokens.size() - 1, *code.main);
    if (!shader.version) { // Both write that line too.
        shader.version = 330;
        shader.profile = "compatibility";
    }
}

std::vector<std::string> host_names(Host host, Stage stage) {
    std::vector<std::string> names;
    const auto add = [&](std::span<const HostName> known) {
        for (const HostName& entry : known)
            names.emplace_back(entry.name);
    };
    if (host == Host::shadertoy && stage == Stage::fragment) {
        names.assign(shadertoy_channels.begin(), shadertoy_channels.end());
        add(shadertoy_names);
    } else if (host == Host::three_js) {
        add(three_js_uniforms);
        if (stage == Stage::vertex)
            add(three_js_attributes);
    }
    return names;
}

bool needs_gstap(const Shader& shader) {
    return std::ranges::any_of(undeclared_names(shader), [&](const auto& entry) {
        return find_built_in(built_in_behind(entry.first), shader.stage) != nullptr;
    });
}

std::optional<int> shadertoy_channel(std::string_view name) {
    const auto index = std::ranges::find(shadertoy_channels, name) - shadertoy_channels.begin();
    return index < std::ssize(shadertoy_channels) ? std::optional(static_cast<int>(index)) : std::nullopt;
}

} // namespace glibview::glsl
