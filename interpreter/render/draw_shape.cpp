#include "render/draw_shape.hpp"

#include "load/primitive_mismatch.hpp"
#include "render/emulation/run_stages.hpp"
#include "render/feed_uniforms.hpp"
#include "render/wide_lines.hpp"
#include "scene/camera.hpp"

namespace glibview {
namespace {

bool makes_lines(const LoadedScene& loaded, std::size_t draw, Primitive given, const View& view) {
    const Draw& drawn = loaded.scene.draws[draw];
    const glsl::Program& shaders = *loaded.shaders[drawn.program];
    const Primitive made =
        assembled(shaders.geometry_makes.value_or(shaders.tessellation_makes.value_or(given)));
    return made == Primitive::lines || made == Primitive::lines_adjacency ||
           (made != Primitive::points && is_wireframe(loaded.scene, drawn.pass, view));
}

bool shader_sizes_points(const LoadedScene& loaded, const Draw& draw) {
    return draw.state.shader_point_size && loaded.shaders[draw.program]->writes_point_size;
}

/// `part` is null for the whole mesh.
Assembly primitives_of(const Mesh& mesh, const MeshPart* part, int patch_vertices) {
    Assembly assembly = assembly_for(part != nullptr ? part->primitive : mesh.primitive, patch_vertices);
    if (part != nullptr)
        assembly.add(part->primitive, std::span(mesh.indices).subspan(part->first_index, part->index_count));
    else
        assembly.add(mesh.primitive, mesh.indices.empty() ? consecutive(mesh.vertex_count()) : mesh.indices);
    return assembly;
}

void draw_part(const GpuScene& gpu, std::size_t draw, const BoundProgram& program, const DrawInputs& inputs,
               const MeshPart* part, float line_width) {
    const Mesh& mesh = *gpu.loaded->meshes[draw];
    const DrawState& state = inputs.draw.state;
    const bool needs_edges =
        !gpu.driver.has.polygon_modes && is_wireframe(inputs.scene, inputs.draw.pass, inputs.frame.view);
    const auto draw_assembled = [&](Assembly assembly) {
        assembly = without_adjacency(std::move(assembly));
        const AssemblyBinding binding(needs_edges ? as_wireframe(std::move(assembly)) : std::move(assembly));
        draw_wide_lines(gpu.driver, line_width, [&] { binding.draw(); });
    };
    if (program.linked->emulation) {
        auto made =
            run_emulated_stages(gpu, draw, program, inputs, primitives_of(mesh, part, state.patch_vertices));
        if (made)
            draw_assembled(std::move(made->assembly));
        else
            gpu.frame_status = made.failure();
        return;
    }
    use_program(gpu, program, inputs);
    const MeshBinding binding(mesh, *gpu.draws[draw].mesh, program.linked->attributes,
                              state.color.value_or(glm::vec4(1)));
    if (needs_edges || (!gpu.driver.has.adjacency && corner_count(assembled(mesh.primitive)) > 3))
        draw_assembled(primitives_of(mesh, part, state.patch_vertices));
    else
        draw_wide_lines(gpu.driver, line_width,
                        [&] { part != nullptr ? binding.draw(*part) : binding.draw(); });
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
    if (gpu.driver.has.point_size)
        set_enabled(GL_PROGRAM_POINT_SIZE, shader_sizes_points(*gpu.loaded, gpu.loaded->scene.draws[draw]));
    if (gpu.driver.has.adjacency)
        glPatchParameteri(GL_PATCH_VERTICES, state.patch_vertices);
}

void draw_shape(const GpuScene& gpu, const Frame& frame, std::size_t draw, const BoundProgram& program,
                const Target& target) {
    const LoadedScene& loaded = *gpu.loaded;
    const Mesh& mesh = *loaded.meshes[draw];
    DrawInputs inputs{loaded.scene, frame, loaded.scene.draws[draw],
                      fixed_state_for(loaded, frame.view, draw, viewport_in(loaded, target)), target.size};

    const DrawState& state = inputs.draw.state;
    inputs.has_vertex_colors =
        std::holds_alternative<shape::Obj>(inputs.draw.shape) && mesh[Attribute::color].components > 0;
    const float density = target.is_window ? frame.density : 1;
    inputs.fixed.point_size *= density;
    const float point_size =
        state.point_smooth ? inputs.fixed.point_size : std::max(std::round(inputs.fixed.point_size), 1.F);
    inputs.fixed.raster_point_size = shader_sizes_points(loaded, inputs.draw) ? 0 : point_size;
    if (gpu.driver.has.point_size)
        glPointSize(point_size);

    const auto line_width = [&](Primitive given) {
        return makes_lines(loaded, draw, given, frame.view) ? density * state.line_width : 1;
    };
    if (mesh.parts.empty())
        draw_part(gpu, draw, program, inputs, nullptr, line_width(mesh.primitive));
    for (const MeshPart& part : mesh.parts) {
        inputs.face_corners = part.corners;
        inputs.map_unit = map_unit(loaded, mesh, part);
        if (!primitive_mismatch(*loaded.shaders[inputs.draw.program], part.primitive))
            draw_part(gpu, draw, program, inputs, &part, line_width(part.primitive));
        inputs.face += part.corners > 0 ? 1 : 0;
    }
}

} // namespace glibview
