#include "load/uniforms/samplers.hpp"

#include "glsl/semantics/preamble.hpp"
#include "load/uniforms/auto_uniforms.hpp"
#include "load/uniforms/convert_value.hpp"

#include <algorithm>

namespace glibview::load {

std::optional<scene::TextureKind> texture_kind(const glsl::Type& type) {
    static const std::map<std::string_view, scene::TextureKind> kinds{
        {"sampler1D", scene::TextureKind::texture1d},       {"sampler2D", scene::TextureKind::texture2d},
        {"sampler2DShadow", scene::TextureKind::texture2d}, {"isampler2D", scene::TextureKind::texture2d},
        {"sampler3D", scene::TextureKind::texture3d},       {"samplerCube", scene::TextureKind::cube}};
    const auto found = kinds.find(type.name());
    return found == kinds.end() ? std::nullopt : std::optional(found->second);
}

bool can_read(const glsl::Type& sampler, const scene::Texture& texture) {
    const glsl::OpaqueType& opaque = sampler.definition->opaque;
    return (!opaque.is_shadow || texture.holds_depths()) &&
           (opaque.texel == glsl::BaseType::float_) != texture.holds_integers();
}

bool is_noise_unit(int unit, scene::TextureKind kind) {
    return (unit == noise2_unit && kind == scene::TextureKind::texture2d) ||
           (unit == noise3_unit && kind == scene::TextureKind::texture3d);
}

bool has_floats(const scene::Texture& texture, Images images) {
    return images.empty() ? texture.empty_texels == scene::EmptyTexelFormat::floats
                          : images[0]->type == image::TexelType::floats;
}

float border_alpha(const scene::Texture& texture, Images images) {
    return texture.kind == scene::TextureKind::texture2d && !images.empty() && !has_floats(texture, images)
               ? 1
               : 0;
}

bool SamplerBinding::reads_noise(const scene::Scene& scene) const {
    return is_noise_unit(unit, kind) && !scene.texture_on(unit, kind, 0);
}

std::optional<int> channel_unit(const scene::Scene& scene, const glsl::Uniform& uniform) {
    const auto channel = uniform.binding ? std::nullopt : glsl::shadertoy_channel(uniform.name);
    const auto kind = texture_kind(uniform.type);
    return channel && kind && scene.texture_on(*channel, *kind, 0) ? channel : std::nullopt;
}

SamplerBinding resolve_texture_unit(const LoadedScene& loaded, std::size_t program,
                                    const glsl::Uniform& uniform, scene::TextureKind kind,
                                    scene::ExprNodeIndex uniform_offset) {
    const scene::Scene& scene = loaded.scene;
    SamplerBinding sampler{&uniform, kind, uniform.binding.value_or(0), uniform.binding.has_value(),
                           uniform.where};
    if (const auto channel = channel_unit(scene, uniform))
        sampler = {&uniform, kind, *channel, true, uniform.where};
    if (const auto supplied = find_reserved_uniform(uniform.name);
        supplied == ReservedUniform::noise2 || supplied == ReservedUniform::noise3) {
        sampler.unit = supplied == ReservedUniform::noise2 ? noise2_unit : noise3_unit;
        sampler.unit_is_given = true;
    }
    const bool is_variable = scene.programs[program].find(uniform.name) == nullptr &&
                             scene.programs[0].find(uniform.name) != nullptr;
    const scene::SceneProgram& owner = scene.programs[is_variable ? 0 : program];
    const scene::Parameter* parameter = owner.find(uniform.name);
    if (auto units = parameter != nullptr ? convert_to_type(parameter->value, uniform.type) : std::nullopt) {
        if (const scene::FirstOutput first = parameter->first_output; first && !is_variable)
            units = convert_to_type({scene.expressions.nodes[*first + uniform_offset].value}, uniform.type);
        sampler = {&uniform, kind, static_cast<int>(units.value_or(scene::Value{0}).front()), true,
                   parameter->where};
    }
    if (const auto set = loaded.settings.find(owner.key(uniform.name)); set != loaded.settings.end())
        sampler = {&uniform, kind, static_cast<int>(set->second.front()), true, uniform.where};
    return sampler;
}

std::vector<SamplerBinding> samplers_of(const LoadedScene& loaded, std::size_t program,
                                        scene::ExprNodeIndex uniform_offset) {
    std::vector<SamplerBinding> samplers;
    if (!loaded.shaders[program])
        return samplers;
    for (const glsl::Uniform& uniform : loaded.shaders[program]->uniforms) {
        if (const auto kind = uniform.used ? texture_kind(uniform.type) : std::nullopt)
            samplers.push_back(resolve_texture_unit(loaded, program, uniform, *kind, uniform_offset));
    }
    return samplers;
}

} // namespace glibview::load
