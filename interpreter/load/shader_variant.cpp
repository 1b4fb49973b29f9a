#include "load/loaded_scene.hpp"

#include "load/uniforms/samplers.hpp"

#include <algorithm>

namespace glibview::load {
namespace {

bool draws_points(const LoadedScene& loaded, std::size_t draw) {
    const auto& shaders = loaded.shaders[loaded.scene.draws[draw].program];
    const auto& mesh = loaded.meshes[draw];
    if (!shaders || !mesh)
        return false;
    const scene::Primitive last = mesh->parts.empty() ? mesh->primitive : mesh->parts.back().primitive;
    return shaders->geometry_output_primitive.value_or(
               shaders->tessellation_output_primitive.value_or(last)) == scene::Primitive::points;
}

void add_clamped_samplers(const LoadedScene& loaded, const scene::Draw& draw, bool has_borders,
                          glsl::ShaderVariant& variant) {
    const scene::Scene& scene = loaded.scene;
    if (std::ranges::count(scene.textures, scene::Wrap::border, &scene::Texture::wrap) == 0)
        return;
    for (const SamplerBinding& sampler : samplers_of(loaded, draw.program, draw.dynamic.uniform_offset)) {
        const auto index = scene.texture_on(sampler.unit, sampler.kind, draw.textures_named);
        if (!index || sampler.kind == scene::TextureKind::cube ||
            scene.textures[*index].wrap != scene::Wrap::border)
            continue;
        variant.clamped_samplers.push_back(sampler.uniform->name);
        const scene::Texture& texture = scene.textures[*index];
        const auto& images = loaded.textures[*index].images;
        if (!has_borders && texture.filters_linearly(has_floats(texture, images)))
            variant.border_alphas[sampler.uniform->name] = border_alpha(texture, images);
    }
}

} // namespace

glsl::ShaderVariant variant_for(const LoadedScene& loaded, std::size_t draw) {
    const scene::Scene& scene = loaded.scene;
    const scene::Draw& drawn = scene.draws[draw];
    const bool points = draws_points(loaded, draw);
    glsl::ShaderVariant variant{
        .flat = drawn.state.flat,
        .point_smooth = points && drawn.state.point_smooth,
        .two_sided = !scene.programs[drawn.program].files[scene::Stage::vertex],
        .render_targets =
            std::max(1, static_cast<int>(scene.color_attachment_count(scene.passes[drawn.pass]))),
        .whole_point_size = points && drawn.state.shader_point_size && !drawn.state.point_smooth};
    const auto& shaders = loaded.shaders[drawn.program];
    const bool is_es = shaders && shaders->source.target == glsl::TargetApi::es;
    add_clamped_samplers(loaded, drawn, !is_es, variant);
    variant.sizes_points = is_es && points;
    if (is_es && shaders->tessellation_output_primitive)
        variant.patch_vertices = drawn.state.patch_vertices;
    return variant;
}

} // namespace glibview::load
