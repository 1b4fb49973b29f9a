#include "load/samplers.hpp"

#include "load/fit_value.hpp"
#include "load/supplied_uniforms.hpp"

#include <algorithm>

namespace glibview {

std::optional<TextureKind> texture_kind(const glsl::Type& type) {
    static const std::map<std::string_view, TextureKind> kinds{{"sampler1D", TextureKind::texture1d},
                                                               {"sampler2D", TextureKind::texture2d},
                                                               {"sampler3D", TextureKind::texture3d},
                                                               {"samplerCube", TextureKind::cube}};
    const auto found = kinds.find(type.name());
    return found == kinds.end() ? std::nullopt : std::optional(found->second);
}

bool is_noise_unit(int unit, TextureKind kind) {
    return (unit == noise2_unit && kind == TextureKind::texture2d) ||
           (unit == noise3_unit && kind == TextureKind::texture3d);
}

bool has_floats(const Texture& texture, Images images) {
    return images.empty() ? texture.empty_floats : images[0]->type == TexelType::floats;
}

float border_alpha(const Texture& texture, Images images) {
    return texture.kind == TextureKind::texture2d && !images.empty() && !has_floats(texture, images) ? 1 : 0;
}

bool Sampler::reads_noise(const Scene& scene) const {
    return is_noise_unit(unit, kind) && !scene.texture_on(unit, kind, 0);
}

std::vector<Sampler> samplers_of(const LoadedScene& loaded, std::size_t program) {
    std::vector<Sampler> samplers;
    if (!loaded.shaders[program])
        return samplers;
    const std::vector<Parameter>& parameters = loaded.scene.programs[program].parameters;
    for (const glsl::Uniform& uniform : loaded.shaders[program]->uniforms) {
        const auto kind = uniform.used ? texture_kind(uniform.type) : std::nullopt;
        if (!kind)
            continue;
        Sampler sampler{&uniform, *kind, uniform.binding.value_or(0), uniform.binding.has_value(),
                        uniform.where};
        if (const auto supplied = supplied_uniform(uniform.name);
            supplied == Supplied::noise2 || supplied == Supplied::noise3) {
            sampler.unit = supplied == Supplied::noise2 ? noise2_unit : noise3_unit;
            sampler.unit_is_given = true;
        }
        const auto parameter = std::ranges::find(parameters, uniform.name, &Parameter::name);
        if (const auto units =
                parameter != parameters.end() ? fit_value(parameter->value, uniform.type) : std::nullopt)
            sampler = {&uniform, *kind, static_cast<int>(units->front()), true, parameter->where};
        if (const auto set = loaded.settings.find(loaded.scene.programs[program].key(uniform.name));
            set != loaded.settings.end())
            sampler = {&uniform, *kind, static_cast<int>(set->second.front()), true, uniform.where};
        samplers.push_back(sampler);
    }
    return samplers;
}

} // namespace glibview
