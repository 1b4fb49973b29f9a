#include "load/sceneless/guess_textures.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "glsl/semantics/preamble.hpp"
#include "load/uniforms/auto_uniforms.hpp"
#include "load/uniforms/samplers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::load {
namespace {

struct PlaceholderTexture {
    /// The command, with {} for its unit. Empty for glman's noise, which needs no command.
    std::string_view command;
    std::string_view description;
};

bool mentions(std::string_view text, std::initializer_list<std::string_view> words) {
    const std::string lower = lower_case(text);
    return std::ranges::any_of(words,
                               [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

/// Guesses from the code whether a channel is noise, since a channel's name says nothing. Shadertoy's noise
/// is 256 texels across, and is read to make more noise.
bool is_read_as_noise(const glsl::Shader& shader, std::string_view channel) {
    return std::ranges::any_of(shader.uses, [&](const glsl::VariableUse& use) {
        if (shader.variables[use.variable].name != channel || use.function == glsl::none)
            return false;
        const Location where = shader.where(use.token);
        return mentions(shader.functions[use.function].name, {"noise", "hash", "rand", "fbm"}) ||
               mentions(where.file->line_text(where.line()), {"256", "255", "noise"});
    });
}

PlaceholderTexture placeholder_for(const glsl::ShaderProgram& shaders, const glsl::Uniform& uniform,
                                   scene::TextureKind kind) {
    const bool is_channel = glsl::shadertoy_channel(uniform.name).has_value();
    const bool is_noise = mentions(uniform.name, {"noise"});
    const bool is_random =
        is_noise || mentions(uniform.name, {"rand"}) ||
        (is_channel && is_read_as_noise(*shaders.shaders[scene::Stage::fragment], uniform.name));
    if (kind == scene::TextureKind::cube)
        return {"CubeMap {}  builtin:+x builtin:-x  builtin:+y builtin:-y  builtin:+z builtin:-z", "a sky"};
    if (innermost(uniform.type).definition->opaque.is_shadow)
        return {"DepthTexture {} 16 16", "no shadow"};
    if (is_noise && kind != scene::TextureKind::texture1d && !uniform.binding)
        return {"", "noise"};
    if (kind == scene::TextureKind::texture1d)
        return is_random ? PlaceholderTexture{"Texture1D {} builtin:noise", "noise"}
                         : PlaceholderTexture{"Texture1D {} builtin:picture", "a test picture"};
    if (kind == scene::TextureKind::texture3d)
        return is_random || is_channel ? PlaceholderTexture{"Texture3D {} builtin:noise", "noise"}
                                       : PlaceholderTexture{"Texture3D {} builtin:picture", "a test picture"};
    if (is_random)
        return {"Texture2D {} builtin:noise\nLinear", "noise"};
    if (mentions(uniform.name, {"normal"}))
        return {"Texture2D {} builtin:bumps", "a normal map"};
    return {"Texture2D {} builtin:picture", "a test picture"};
}

} // namespace

void TextureGuesser::reserve_bindings(const glsl::ShaderProgram& shaders) {
    for (const glsl::Uniform& uniform : shaders.uniforms) {
        if (uniform.binding)
            taken_.insert(*uniform.binding);
    }
}

int TextureGuesser::take_free_unit() {
    constexpr int first_free_unit = 5; // glman keeps those below for itself.
    int unit = first_free_unit;
    while (!taken_.insert(unit).second)
        ++unit;
    return unit;
}

int TextureGuesser::add(std::string_view command, std::string_view rest) {
    const int unit = take_free_unit();
    commands_ += fmt::format("{} {}{}\n", command, unit, rest);
    return unit;
}

std::optional<TextureGuesser::Guess> TextureGuesser::guess(const glsl::ShaderProgram& shaders,
                                                           const glsl::Uniform& uniform) {
    const auto kind = texture_kind(uniform.type);
    if (!kind)
        return std::nullopt;
    const auto [command, description] = placeholder_for(shaders, uniform, *kind);
    if (command.empty())
        return Guess{kind == scene::TextureKind::texture3d ? noise3_unit : noise2_unit, description};
    if (const auto made = units_.find(command); made != units_.end() && !uniform.binding)
        return Guess{made->second, description};

    const int unit = uniform.binding ? *uniform.binding : take_free_unit();
    if (unit < 0 || unit > limits::texture_unit)
        return std::nullopt;
    units_.emplace(command, unit);
    commands_ += fmt::format(fmt::runtime(command), unit) + '\n';
    return Guess{unit, description};
}

} // namespace glibview::load
