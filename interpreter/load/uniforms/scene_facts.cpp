#include "load/uniforms/scene_facts.hpp"

#include "load/uniforms/auto_uniforms.hpp"
#include "load/uniforms/samplers.hpp"
#include "scene/camera.hpp"

namespace glibview::load {
namespace {

using glsl::flow::Geometry;
using glsl::flow::Space;

Geometry geometry_of(AutoUniform::Kind kind) {
    using enum AutoUniform::Kind;
    switch (kind) {
    case camera: return {.from = Space::world, .to = Space::clip, .is_named_camera = true};
    case model: return {.from = Space::model, .to = Space::world};
    case view: return {.from = Space::world, .to = Space::eye};
    case projection: return {.from = Space::eye, .to = Space::clip};
    case model_view: return {.from = Space::model, .to = Space::eye};
    case view_projection: return {.from = Space::world, .to = Space::clip};
    case model_view_projection: return {.from = Space::model, .to = Space::clip};
    case eye_normals: return {.from = Space::model, .to = Space::eye, .is_for_normals = true};
    case world_normals: return {.from = Space::model, .to = Space::world, .is_for_normals = true};
    case eye_position:
        return {.spaces = Space::world, .role = glsl::flow::Role::point, .heading = glsl::flow::Heading::eye};
    default: return {};
    }
}

/// The texels of a normal map in tangent space stand for unit vectors, which lie around +Z.
bool is_normal_map(const image::Image& picture) {
    constexpr std::size_t samples = 251; // A prime, so that the samples don't fall in a few columns.
    const std::size_t texels = picture.data.size() / 4;
    std::size_t unit_count = 0;
    glm::vec3 sum{0};
    for (std::size_t i = 0; i < samples; ++i) {
        const std::uint8_t* texel = &picture.data[4 * (i * texels / samples)];
        const glm::vec3 normal = glm::vec3(texel[0], texel[1], texel[2]) / 127.5F - 1.F;
        unit_count += std::abs(glm::length(normal) - 1) < 0.15F && normal.z >= 0 ? 1 : 0;
        sum += normal;
    }
    return unit_count > samples * 9 / 10 && glm::length(glm::vec2(sum)) < 0.25F * sum.z;
}

/// On a QuadXY, the axes of tangent space are those of model space.
bool is_quad_xy(const scene::Shape& shape) {
    const auto* quad = std::get_if<scene::shape::Quad>(std::get_if<scene::shape::Generated>(&shape));
    return quad != nullptr && quad->plane == scene::shape::Plane::xy;
}

void add_pictures(const LoadedScene& loaded, const scene::Draw& draw, Space map_space,
                  glsl::flow::SceneFacts& facts) {
    for (const SamplerBinding& sampler : samplers_of(loaded, draw.program)) {
        const auto texture = loaded.scene.texture_on(sampler.unit, sampler.kind, draw.textures_named);
        if (!texture || sampler.kind != scene::TextureKind::texture2d ||
            loaded.textures[*texture].images.empty())
            continue;
        const image::Image& picture = *loaded.textures[*texture].images.front();
        if (picture.type != image::TexelType::bytes || picture.data.empty())
            continue;
        Geometry& texel = facts.uniforms[sampler.uniform->name];
        if (is_normal_map(picture))
            texel = {map_space, glsl::flow::Role::normal, glsl::flow::Length::unknown,
                     glsl::flow::Heading::normal, 1};
        texel.is_texel = true;
    }
}

bool is_near(const glm::mat3& a, const glm::mat3& b, float tolerance) {
    const glm::mat3 difference = a - b;
    return glm::length(difference[0]) + glm::length(difference[1]) + glm::length(difference[2]) <= tolerance;
}

} // namespace

glsl::flow::SceneFacts scene_facts(const LoadedScene& loaded, const glsl::ShaderProgram& shaders) {
    const scene::Scene& scene = loaded.scene;
    glsl::flow::SceneFacts facts{.scales_shapes = false};
    for (const glsl::Uniform& uniform : shaders.uniforms) {
        if (const auto automatic = find_auto_uniform(scene, shaders, uniform))
            facts.uniforms[uniform.name] = geometry_of(automatic->kind);
    }
    const scene::Draw* first = nullptr;
    bool is_flat = true;
    for (std::size_t i = 0; i < scene.draws.size(); ++i) {
        const scene::Draw& draw = scene.draws[i];
        if (loaded.shaders[draw.program].get() != &shaders || !loaded.meshes[i])
            continue;
        first = first != nullptr ? first : &draw;
        is_flat = is_flat && is_quad_xy(draw.shape);
        // A matrix that follows the clock or a slider may come to do anything.
        const bool is_moving = draw.dynamic.model.has_value();
        const glm::mat3 axes(draw.model * loaded.meshes[i]->local_transform);
        const glm::mat3 squares = glm::transpose(axes) * axes;
        facts.scales_shapes = facts.scales_shapes || is_moving || !is_near(squares, glm::mat3(1), 0.01F);
        facts.scales_unevenly = facts.scales_unevenly || is_moving ||
                                !is_near(squares, glm::mat3(squares[0][0]), 0.01F * squares[0][0]);
        facts.moves_shapes = facts.moves_shapes || is_moving || draw.model != glm::mat4(1);
        facts.has_several_places = facts.has_several_places || is_moving || draw.model != first->model;
    }
    facts.turns_camera = !is_near(glm::mat3(scene::look_at_matrix(scene.camera)), glm::mat3(1), 0.01F);
    if (first != nullptr)
        add_pictures(loaded, *first, is_flat ? Space::model : Space::tangent, facts);
    return facts;
}

} // namespace glibview::load
