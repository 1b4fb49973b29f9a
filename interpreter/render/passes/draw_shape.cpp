#include "render/passes/draw_shape.hpp"

#include "load/warnings/warnings.hpp"
#include "render/emulation/run_stages.hpp"
#include "render/passes/draw_state.hpp"
#include "render/passes/loop_guard.hpp"
#include "render/uniforms/bind_uniforms.hpp"

namespace glibview::render {
namespace {

bool makes_lines(const load::LoadedScene& loaded, std::size_t draw, scene::Primitive given,
                 const scene::View& view) {
    const scene::Draw& drawn = loaded.scene.draws[draw];
    const glsl::ShaderProgram& shaders = *loaded.shaders[drawn.program];
    const scene::Primitive made = scene::assembled(
        shaders.geometry_output_primitive.value_or(shaders.tessellation_output_primitive.value_or(given)));
    return made == scene::Primitive::lines || made == scene::Primitive::lines_adjacency ||
           (made != scene::Primitive::points && is_wireframe(loaded.scene, drawn, view));
}

float density_of(const FrameParams& frame, const DrawTarget& target) {
    return target.is_window || target.is_screen_texture ? frame.pixel_ratio : 1;
}

void write_vertex_colors(const GpuScene& gpu, std::size_t draw, const scene::EvaluatedScene& evaluated) {
    const std::vector<scene::FirstOutput>& changing = gpu.loaded->scene.draws[draw].dynamic.vertex_colors;
    const GLuint buffer = gpu.draws[draw].mesh->arrays[static_cast<std::size_t>(scene::Attribute::color)];
    if (changing.empty() || buffer == 0)
        return;
    const auto& vertices = std::get<scene::shape::VertexList>(gpu.loaded->scene.draws[draw].shape).vertices;
    std::vector<glm::vec4> colors(changing.size());
    for (std::size_t i = 0; i < colors.size(); ++i)
        colors[i] = evaluated.color(changing[i], vertices[i].color);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferSubData(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(std::span(colors).size_bytes()),
                    colors.data());
}

void draw_part(const GpuScene& gpu, std::size_t draw, const BoundProgram& program, const DrawInputs& inputs,
               const geometry::MeshPart* part, float line_width) {
    const geometry::Mesh& mesh = *gpu.loaded->meshes[draw];
    const scene::DrawState& state = inputs.draw.state;
    const bool needs_edges =
        !gpu.driver.has.polygon_modes && is_wireframe(inputs.scene, inputs.draw, inputs.frame.view);
    const auto draw_assembled = [&](geometry::PrimitiveList assembly, int instances) {
        assembly = geometry::without_adjacency(std::move(assembly));
        const AssemblyBinding binding(needs_edges ? geometry::as_wireframe(std::move(assembly))
                                                  : std::move(assembly));
        draw_wide_lines(gpu.driver, line_width, [&] { binding.draw(instances); });
    };
    if (program.linked->emulation) {
        auto runs =
            run_emulated_stages(gpu, draw, program, inputs, primitives_of(mesh, part, state.patch_vertices));
        if (!runs) {
            gpu.frame_status = runs.failure();
            return;
        }
        use_relay(gpu, program, inputs, runs->back());
        draw_assembled(std::move(runs->back().primitives), 1);
        return;
    }
    use_program(gpu, program, inputs);
    const MeshBinding binding(mesh, *gpu.draws[draw].mesh, program.linked->attributes,
                              inputs.fixed_function.color.value_or(glm::vec4(1)), state.instances);
    if (needs_edges ||
        (!gpu.driver.has.adjacency && scene::corner_count(scene::assembled(mesh.primitive)) > 3))
        draw_assembled(primitives_of(mesh, part, state.patch_vertices), state.instances);
    else
        draw_wide_lines(gpu.driver, line_width,
                        [&] { part != nullptr ? binding.draw(*part) : binding.draw(); });
}

} // namespace

geometry::PrimitiveList primitives_of(const geometry::Mesh& mesh, const geometry::MeshPart* part,
                                      int patch_vertices) {
    geometry::PrimitiveList assembly =
        geometry::empty_primitive_list(part != nullptr ? part->primitive : mesh.primitive, patch_vertices);
    if (part != nullptr)
        assembly.add(part->primitive, std::span(mesh.indices).subspan(part->first_index, part->index_count));
    else
        assembly.add(mesh.primitive,
                     mesh.indices.empty() ? geometry::sequential_indices(mesh.vertex_count()) : mesh.indices);
    return assembly;
}

void for_each_part(const GpuScene& gpu, const FrameParams& frame, std::size_t draw, const DrawTarget& target,
                   bool each_instance, const PartVisitor& visit) {
    const load::LoadedScene& loaded = *gpu.loaded;
    const geometry::Mesh& mesh = *loaded.meshes[draw];
    DrawInputs inputs = draw_inputs(gpu, frame, draw, target);
    const scene::DrawState& state = inputs.draw.state;
    if (state.instances == 0)
        return;
    write_vertex_colors(gpu, draw, inputs.evaluated);
    set_viewport(viewport_for(loaded, inputs.draw, target));

    inputs.has_vertex_colors = std::holds_alternative<scene::shape::ModelFile>(inputs.draw.shape) &&
                               mesh[scene::Attribute::color].components > 0;
    inputs.fixed_function.point_size *= density_of(frame, target);
    const float point_size = state.point_smooth ? inputs.fixed_function.point_size
                                                : std::max(std::round(inputs.fixed_function.point_size), 1.F);
    inputs.fixed_function.raster_point_size = shader_sizes_points(loaded, inputs.draw) ? 0 : point_size;
    if (gpu.driver.has.point_size)
        glPointSize(point_size);

    const auto visit_instances = [&](const geometry::MeshPart* part) {
        for (inputs.instance = 0; inputs.instance < (each_instance ? state.instances : 1); ++inputs.instance)
            visit(inputs, part);
    };
    if (mesh.parts.empty())
        visit_instances(nullptr);
    for (const geometry::MeshPart& part : mesh.parts) {
        inputs.face_corners = part.face_vertex_count;
        inputs.map_unit = load::map_unit(loaded, mesh, part);
        if (!load::primitive_mismatch(*loaded.shaders[inputs.draw.program], part.primitive))
            visit_instances(&part);
        inputs.face += part.face_vertex_count > 0 ? 1 : 0;
    }
    unbind_compare_samplers(gpu);
    set_viewport(viewport_in(loaded, target));
}

void draw_shape(const GpuScene& gpu, const FrameParams& frame, std::size_t draw, const BoundProgram& program,
                const DrawTarget& target) {
    const auto visit = [&](const DrawInputs& inputs, const geometry::MeshPart* part) {
        const scene::Primitive given =
            part != nullptr ? part->primitive : gpu.loaded->meshes[draw]->primitive;
        const bool has_width = makes_lines(*gpu.loaded, draw, given, frame.view);
        if (gpu.frame_status)
            draw_part(gpu, draw, program, inputs, part,
                      has_width ? density_of(frame, target) * inputs.evaluated.line_width(inputs.draw) : 1);
    };
    bind_loop_report(program);
    for_each_part(gpu, frame, draw, target, program.linked->emulation.has_value(), visit);
}

} // namespace glibview::render
