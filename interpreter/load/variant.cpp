#include "load/variant.hpp"

#include "load/samplers.hpp"

#include <algorithm>

namespace glibview {
namespace {

bool draws_points(const LoadedScene& loaded, std::size_t draw) {
    const auto& shaders = loaded.shaders[loaded.scene.draws[draw].program];
    const auto& mesh = loaded.meshes[draw];
    return shaders && mesh &&
           shaders->geometry_makes.value_or(shaders->tessellation_makes.value_or(mesh->primitive)) ==
               Primitive::points;
}

std::vector<std::string> clamped_samplers(const LoadedScene& loaded, const Draw& draw) {
    const Scene& scene = loaded.scene;
    std::vector<std::string> names;
    if (std::ranges::all_of(scene.textures, &Texture::repeat))
        return names;
    for (const Sampler& sampler : samplers_of(loaded, draw.program)) {
        const auto texture = scene.texture_on(sampler.unit, sampler.kind, draw.textures_named);
        if (texture && sampler.kind != TextureKind::cube && !scene.textures[*texture].repeat)
            names.push_back(sampler.uniform->name);
    }
    return names;
}

} // namespace

glsl::Variant variant_for(const LoadedScene& loaded, std::size_t draw) {
    const Scene& scene = loaded.scene;
    const Draw& drawn = scene.draws[draw];
    const bool points = draws_points(loaded, draw);
    return {.flat = drawn.state.flat,
            .point_smooth = points && drawn.state.point_smooth,
            .two_sided = !scene.programs[drawn.program].files[Stage::vertex],
            .render_targets = std::max(1, static_cast<int>(scene.passes[drawn.pass].targets.size())),
            .whole_point_size = points && drawn.state.shader_point_size && !drawn.state.point_smooth,
            .clamped_samplers = clamped_samplers(loaded, drawn)};
}

} // namespace glibview
