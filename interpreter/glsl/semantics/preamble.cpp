#include "glsl/semantics/preamble.hpp"

#include "glsl/syntax/keywords.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

struct PreambleName {
    std::string_view name;
    std::string_view declaration;
};

constexpr auto shadertoy_names = std::to_array<PreambleName>({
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

/// VS Code's Shader Toy extension declares these names too.
constexpr auto vscode_names = std::to_array<PreambleName>({
    {"iDeltaTime", "uniform float"},
    {"iMouseButton", "uniform vec4"},
    {"iViewMatrix", "uniform mat4"},
});

constexpr auto isf_names = std::to_array<PreambleName>({
    {"RENDERSIZE", "uniform vec2"},
    {"TIME", "uniform float"},
    {"TIMEDELTA", "uniform float"},
    {"DATE", "uniform vec4"},
    {"FRAMEINDEX", "uniform int"},
    {"PASSINDEX", "uniform int"},
});

/// Each macro is the text after "#define". Those that start with "vv_" are from the first version of ISF.
std::vector<std::string> isf_macros(scene::Stage stage) {
    const std::string_view place =
        stage == scene::Stage::fragment ? "(gl_FragCoord.xy / RENDERSIZE)" : "gl_MultiTexCoord0.st";
    std::vector<std::string> macros{
        "IMG_SIZE(image) vec2(textureSize(image, 0))", "IMG_NORM_PIXEL(image, at) texture2D(image, at)",
        "IMG_PIXEL(image, at) texture2D(image, (at) / vec2(textureSize(image, 0)))",
        fmt::format("IMG_THIS_PIXEL(image) texture2D(image, {})", place),
        fmt::format("IMG_THIS_NORM_PIXEL(image) texture2D(image, {})", place)};
    for (const std::string_view prefix : {"isf", "vv"}) {
        macros.push_back(fmt::format("{}_FragNormCoord {}", prefix, place));
        macros.push_back(fmt::format("{}_vertShaderInit() gl_Position = vec4(gl_Vertex.xy, 0., 1.)", prefix));
    }
    return macros;
}

constexpr auto three_js_attributes = std::to_array<PreambleName>({
    {"position", "in vec3"},
    {"normal", "in vec3"},
    {"uv", "in vec2"},
    {"color", "in vec3"},
    {"tangent", "in vec4"},
});

constexpr auto three_js_uniforms = std::to_array<PreambleName>({
    {"modelMatrix", "uniform mat4"},
    {"viewMatrix", "uniform mat4"},
    {"projectionMatrix", "uniform mat4"},
    {"modelViewMatrix", "uniform mat4"},
    {"normalMatrix", "uniform mat3"},
    {"cameraPosition", "uniform vec3"},
});

/// Each undeclared name, with its first token.
using UndeclaredNames = std::map<std::string_view, Index>;

UndeclaredNames undeclared_names(const Shader& shader) {
    UndeclaredNames names;
    for (const Expression& expression : shader.expressions) {
        if (expression.kind != Expression::Kind::member && is_unknown_name(shader, expression))
            names.try_emplace(shader.text(expression.token), expression.token);
    }
    return names;
}

/// On Shadertoy the page chooses a channel's sampler type, so here it is inferred from the channel's uses.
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

/// Code after an open brace would hide where the syntax error is.
bool braces_match(const Shader& shader) {
    return std::ranges::count(shader.tokens, "{", &Token::text) ==
           std::ranges::count(shader.tokens, "}", &Token::text);
}

void declare_missing(const Shader& shader, const UndeclaredNames& undeclared,
                     std::span<const PreambleName> names, Preamble& code) {
    for (const auto& [name, declaration] : names) {
        if (const auto used = undeclared.find(name); used != undeclared.end())
            code.declarations.push_back(
                {fmt::format("{} {};", declaration, name), shader.tokens[used->second]});
    }
}

/// The author's first value is the initialiser, so that it holds in any scene.
void declare_tool_uniforms(const Shader& shader, const UndeclaredNames& undeclared, const ToolInputs& inputs,
                           Preamble& code) {
    for (const ToolUniform& uniform : inputs.uniforms) {
        if (const auto used = undeclared.find(uniform.name); used != undeclared.end())
            code.declarations.push_back({fmt::format("uniform {0} {1} = {0}({2:#});", uniform.type,
                                                     uniform.name, fmt::join(uniform.value, ", ")),
                                         shader.tokens[used->second]});
    }
}

/// No key is ever down, so a key's constant need only differ from the others.
void declare_keyboard(const Shader& shader, const UndeclaredNames& undeclared, Preamble& code) {
    for (const auto& [name, token] : undeclared) {
        if (name.starts_with("Key_"))
            code.declarations.push_back(
                {fmt::format("const int {} = {};", name, code.declarations.size()), shader.tokens[token]});
        else if (is_one_of(name, "isKeyPressed isKeyReleased isKeyDown isKeyToggled"))
            code.declarations.push_back(
                {fmt::format("bool {}(int key) {{ return false; }}", name), shader.tokens[token]});
    }
}

const Token* find_main_image(const Shader& shader) {
    const auto entry = std::ranges::find(shader.tokens, "mainImage", &Token::text);
    return entry == shader.tokens.end() ? nullptr : &*entry;
}

/// In VS Code a shader may have main() and still use Shadertoy's names. Beside a vertex shader of the user's,
/// such a name is more likely a mistake.
bool is_for_shadertoy(const Shader& shader, const ProgramSource& source) {
    const auto is_shadertoys = [](const auto& entry) {
        return shadertoy_channel(entry.first) ||
               std::ranges::count(shadertoy_names, entry.first, &PreambleName::name) > 0;
    };
    return shader.stage == scene::Stage::fragment &&
           (find_main_image(shader) != nullptr || shader.macro_names.contains("mainImage") ||
            !shader.tool_directives.empty() ||
            (source.is_supplied[scene::Stage::vertex] &&
             std::ranges::any_of(undeclared_names(shader), is_shadertoys)));
}

std::string shadertoy_main(const ProgramSource& source) {
    return fmt::format("void main() {{ mainImage(gl_FragColor, gl_FragCoord.xy); {} }}",
                       source.draws_into_texture ? "" : "gl_FragColor.a = 1.;");
}

Preamble shadertoy_code(const Shader& shader, const ProgramSource& source, const ToolInputs& inputs) {
    Preamble code{ShaderEnvironment::shadertoy};
    const UndeclaredNames undeclared = undeclared_names(shader);
    declare_missing(shader, undeclared, shadertoy_names, code);
    declare_missing(shader, undeclared, vscode_names, code);
    declare_tool_uniforms(shader, undeclared, inputs, code);
    if (inputs.has_keyboard)
        declare_keyboard(shader, undeclared, code);
    for (const auto& [name, token] : undeclared) {
        if (shadertoy_channel(name))
            code.declarations.push_back(
                {fmt::format("uniform {} {};", channel_type(shader, name), name), shader.tokens[token]});
    }
    if (const Token* entry = find_main_image(shader);
        entry != nullptr && shader.main == none && braces_match(shader))
        code.main = {shadertoy_main(source), *entry};
    const bool is_whole = !code.main && code.declarations.empty() && shader.tool_directives.empty() &&
                          !shader.macro_names.contains("mainImage");
    return is_whole ? Preamble() : code;
}

Preamble isf_code(const Shader& shader, const ToolInputs& inputs) {
    Preamble code{ShaderEnvironment::isf};
    const UndeclaredNames undeclared = undeclared_names(shader);
    declare_missing(shader, undeclared, isf_names, code);
    declare_tool_uniforms(shader, undeclared, inputs, code);
    for (const auto& [name, token] : undeclared) {
        if (std::ranges::count(inputs.pass_targets, name) > 0 ||
            std::ranges::count(inputs.textures, name, &ToolTexture::sampler) > 0)
            code.declarations.push_back({fmt::format("uniform sampler2D {};", name), shader.tokens[token]});
    }
    return code;
}

/// One undeclared name is more likely a mistake than a sign of three.js.
bool is_for_three_js(const Shader& vertex, const UndeclaredNames& undeclared) {
    const auto is_undeclared = [&](const PreambleName& known) { return undeclared.contains(known.name); };
    const bool has_own_position =
        vertex.find_built_in("gl_Vertex") != nullptr ||
        std::ranges::count(vertex.variables, Storage::input, &Variable::storage) > 0;
    return undeclared.contains("position") &&
           (!has_own_position || std::ranges::any_of(three_js_uniforms, is_undeclared));
}

} // namespace

bool add_preamble_macros(const Shader& shader, const ProgramSource& source, ShaderEnvironment known,
                         PreprocessorOptions& options) {
    const std::size_t macro_count = options.macros.size();
    if (known == ShaderEnvironment::isf) {
        const UndeclaredNames undeclared = undeclared_names(shader);
        for (const std::string& macro : isf_macros(shader.stage)) {
            if (undeclared.contains(std::string_view(macro).substr(0, macro.find_first_of("( "))))
                options.macros.push_back(macro);
        }
    } else if (is_for_shadertoy(shader, source)) {
        const auto asks_for_performance = [](const Source& file) {
            return file->text().find("HW_PERFORMANCE") != std::string::npos;
        };
        if (std::ranges::any_of(shader.files, asks_for_performance))
            options.macros.emplace_back("HW_PERFORMANCE 1"); // Shadertoy gives 0 only on a phone.
        if (shader.main == none && find_main_image(shader) == nullptr && braces_match(shader)) {
            options.closing_macro = "mainImage";
            options.closing_code = shadertoy_main(source);
        }
    }
    return options.macros.size() > macro_count || !options.closing_code.empty();
}

Preamble missing_preamble(const Shader& shader, const ProgramSource& source, ShaderEnvironment known,
                          const ToolInputs& inputs) {
    if (shader.is_past_limit || source.is_supplied[shader.stage])
        return {};
    if (known == ShaderEnvironment::isf)
        return isf_code(shader, inputs);
    if (is_for_shadertoy(shader, source))
        return shadertoy_code(shader, source, inputs);

    const UndeclaredNames undeclared = undeclared_names(shader);
    if (shader.stage == scene::Stage::vertex ? !is_for_three_js(shader, undeclared)
                                             : known != ShaderEnvironment::three_js)
        return {};
    Preamble code{ShaderEnvironment::three_js};
    declare_missing(shader, undeclared, three_js_uniforms, code);
    if (shader.stage == scene::Stage::vertex)
        declare_missing(shader, undeclared, three_js_attributes, code);
    return code;
}

void add_preamble(Preprocessed& shader, const Preamble& code) {
    const auto insert = [&](std::size_t at, const AddedCode& piece) {
        const std::vector<Token> tokens = tokenize_added(piece, shader);
        shader.tokens.insert(shader.tokens.begin() + static_cast<std::ptrdiff_t>(at), tokens.begin(),
                             tokens.end());
        return at + tokens.size();
    };
    std::size_t next = 0;
    for (const AddedCode& declaration : code.declarations)
        next = insert(next, declaration);
    if (code.main)
        insert(shader.tokens.size() - 1, *code.main);
    if (!shader.version) { // These environments supply the #version line too.
        shader.version = 330;
        shader.profile = "compatibility";
    }
}

std::vector<std::string> preamble_names(ShaderEnvironment environment, scene::Stage stage) {
    std::vector<std::string> names;
    const auto add = [&](std::span<const PreambleName> known) {
        for (const PreambleName& entry : known)
            names.emplace_back(entry.name);
    };
    if (environment == ShaderEnvironment::shadertoy && stage == scene::Stage::fragment) {
        names = {"iChannel0", "iChannel1", "iChannel2", "iChannel3"};
        add(shadertoy_names);
    } else if (environment == ShaderEnvironment::isf) {
        add(isf_names);
    } else if (environment == ShaderEnvironment::three_js) {
        add(three_js_uniforms);
        if (stage == scene::Stage::vertex)
            add(three_js_attributes);
    }
    return names;
}

bool needs_gstap(const Shader& shader) {
    return std::ranges::any_of(undeclared_names(shader), [&](const auto& entry) {
        return find_built_in(built_in_aliased_by(entry.first), shader.stage) != nullptr;
    });
}

bool has_undeclared_names(const Shader& shader) {
    return !undeclared_names(shader).empty();
}

std::optional<int> shadertoy_channel(std::string_view name) {
    constexpr std::string_view prefix = "iChannel";
    const bool is_channel = name.size() == prefix.size() + 1 && name.starts_with(prefix) &&
                            name.back() >= '0' && name.back() <= '9';
    return is_channel ? std::optional(name.back() - '0') : std::nullopt;
}

} // namespace glibview::glsl
