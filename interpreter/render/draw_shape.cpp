#include "render/draw_shape.hpp"

#include "load/samplers.hpp"
#include "render/wide_lines.hpp"
#include "scene/camera.hpp"

namespace glibview {
namespace {

const GpuTexture* texture_for(const GpuScene& gpu, const Draw& draw, int unit, TextureKind kind) {
    if (const auto index = gpu.loaded->scene.texture_on(unit, kind, draw.textures_named))
        return gpu.textures[*index].get();
    if (is_noise_unit(unit, kind))
        return (kind == TextureKind::texture3d ? gpu.noise3 : gpu.noise2).get();
    return nullptr;
}

void bind_textures(const GpuScene& gpu, const Draw& draw, const ActiveUniform& sampler, const Value& units) {
    const auto kind = texture_kind(sampler.type);
    for (std::size_t i = 0; i < units.size(); ++i) {
        const GpuTexture* texture =
            kind ? texture_for(gpu, draw, static_cast<int>(units[i]), *kind) : nullptr;
        glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(sampler.first_unit + i));
        glBindTexture(sampler.empty.target, texture != nullptr ? texture->name : sampler.empty.name);
    }
}

/// Every uniform, every time: Programs with the same shaders share one program object.
void feed_uniforms(const GpuScene& gpu, const BoundProgram& program, const DrawInputs& inputs) {
    BlockContents blocks(program.linked->blocks);
    for (const UniformFeed& feed : program.feeds) {
        const Value value = uniform_value(feed, inputs);
        if (feed.uniform->type.base == glsl::BaseType::opaque)
            bind_textures(gpu, inputs.draw, *feed.uniform, value);
        else if (const auto& place = feed.uniform->in_block)
            blocks.set(*feed.uniform, *place, value);
        else
            upload_uniform(*feed.uniform, value);
    }
    blocks.upload_and_bind();
}

bool makes_lines(const LoadedScene& loaded, std::size_t draw, const View& view) {
    const Draw& drawn = loaded.scene.draws[draw];
    const glsl::Program& shaders = *loaded.shaders[drawn.program];
    const Primitive made = assembled(
        shaders.geometry_makes.value_or(shaders.tessellation_makes.value_or(loaded.meshes[draw]->primitive)));
    return made == Primitive::lines || made == Primitive::lines_adjacency ||
           (made != Primitive::points && is_wireframe(loaded.scene, drawn.pass, view));
}

} // namespace

bool is_wireframe(const Scene& scene, std::size_t pass, const View& view) {
    return view.wireframe && !scene.draws.empty() && pass == scene.draws.front().pass;
}

Viewport viewport_in(const LoadedScene& loaded, const Target& target) {
    if (loaded.scene.fills_view || (target.is_window && loaded.dialect == Dialect::current))
        return {glm::ivec2(0), target.size};
    const glm::ivec2 square(std::min(target.size.x, target.size.y));
    return {(target.size - square) / 2, square};
}

FixedState fixed_state_for(const LoadedScene& loaded, const View& view, std::size_t draw,
                           const Viewport& viewport) {
    const Scene& scene = loaded.scene;
    if (scene.fills_view)
        return {};
    const glm::mat4 viewing = viewing_matrix(scene.camera, view);
    return {.projection = projection_matrix(scene.camera, view, viewport.size),
            .model_view = viewing * model_matrix(scene, draw, view) * loaded.meshes[draw]->placement,
            .texture = view.texture.matrix() * scene.draws[draw].texture_matrix,
            .light_position = viewing[3],
            .color = scene.draws[draw].state.color,
            .point_size = scene.draws[draw].state.point_size};
}

void apply_draw_state(const GpuScene& gpu, std::size_t draw) {
    const DrawState& state = gpu.loaded->scene.draws[draw].state;
    set_enabled(GL_DEPTH_TEST, state.depth_test);
    set_enabled(GL_BLEND, state.blend);
    const auto& shaders = gpu.loaded->shaders[gpu.loaded->scene.draws[draw].program];
    set_enabled(GL_PROGRAM_POINT_SIZE, state.shader_point_size && shaders->writes_point_size);
    glPatchParameteri(GL_PATCH_VERTICES, state.patch_vertices);
}

void draw_shape(const GpuScene& gpu, const Frame& frame, std::size_t draw, const BoundProgram& program,
                const Target& target) {
    const LoadedScene& loaded = *gpu.loaded;
    const Mesh& mesh = *loaded.meshes[draw];
    DrawInputs inputs{loaded.scene, frame, loaded.scene.draws[draw],
                      fixed_state_for(loaded, frame.view, draw, viewport_in(loaded, target)), target.size};

    const DrawState& state = inputs.draw.state;
    const float density = target.is_window ? frame.density : 1;
    inputs.fixed.point_size *= density;
    const float point_size = inputs.fixed.point_size;
    glPointSize(state.point_smooth ? point_size : std::max(std::round(point_size), 1.F));

    glUseProgram(program.linked->name);
    const MeshBinding binding(mesh, *gpu.draws[draw].mesh, program.linked->attributes,
                              state.color.value_or(glm::vec4(1)));
    const float line_width = makes_lines(loaded, draw, frame.view) ? density * state.line_width : 1;
    if (mesh.faces.empty()) {
        feed_uniforms(gpu, program, inputs);
        draw_wide_lines(gpu.driver, line_width, [&] { binding.draw(); });
    }
    for (const MeshFace& face : mesh.faces) {
        inputs.face_corners = face.corners;
        feed_uniforms(gpu, program, inputs);
        draw_wide_lines(gpu.driver, line_width, [&] { binding.draw(face); });
        ++inputs.face;
    }
}

} // namespace glibview
