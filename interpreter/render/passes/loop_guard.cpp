#include "render/passes/loop_guard.hpp"

#include "base/limits.hpp"
#include "glsl/lower/loop_guards.hpp"
#include "glsl/semantics/loop_bounds.hpp"
#include "render/emulation/run_stages.hpp"
#include "render/passes/draw_shape.hpp"
#include "render/renderer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::render {
namespace {

/// The uniform's value, if it is one number and the same for every part and instance of the shape.
std::optional<double> scalar_uniform(const BoundProgram& program, const DrawInputs& inputs,
                                     std::string_view name) {
    for (const UniformSource& source : program.uniform_sources) {
        if (source.uniform->name != name || source.supplied || source.auto_value)
            continue;
        const scene::Value value = uniform_value(source, inputs);
        return value.size() == 1 ? std::optional(value[0]) : std::nullopt;
    }
    for (const BoundProgram& recorder : program.recorders) {
        if (const auto number = scalar_uniform(recorder, inputs, name))
            return number;
    }
    return std::nullopt;
}

bool may_exceed_iteration_limit(const GpuScene& gpu, const BoundProgram& program, const DrawInputs& inputs,
                                scene::Stage stage) {
    if (program.guards.loops[stage].empty())
        return false;
    glsl::LoopBounds bounds(*gpu.loaded->shaders[inputs.draw.program]->shaders[stage],
                            [&](std::string_view name) { return scalar_uniform(program, inputs, name); });
    return bounds.total_iterations() > program.guards.max_iterations;
}

Status run_vertex_prepass(const GpuScene& gpu, const FrameParams& frame, std::size_t draw,
                          const DrawTarget& target) {
    const BoundProgram& prepass = *gpu.draws[draw].program->guards.vertex_prepass;
    Status status;
    for_each_part(gpu, frame, draw, target, true,
                  [&](const DrawInputs& inputs, const geometry::MeshPart* part) {
                      if (!status)
                          return;
                      const auto runs = run_emulated_stages(
                          gpu, draw, prepass, inputs,
                          primitives_of(*gpu.loaded->meshes[draw], part, inputs.draw.state.patch_vertices));
                      // A shape that is too large to record can still be drawn.
                      if (!runs && runs.failure().code == "endless-loop"_code)
                          status = runs.failure();
                  });
    return status;
}

Status run_fragment_prepass(GpuScene& gpu, const FrameParams& frame, std::size_t draw,
                            const DrawTarget& target, int stride_pixels) {
    const BoundProgram& prepass = *gpu.draws[draw].program->guards.fragment_prepass;
    if (Status fitted = resize_canvas(gpu.prepass_canvas, gpu.driver, target.size, 1); !fitted)
        return fitted;
    for (const GLenum capability : {GL_BLEND, GL_DEPTH_TEST, GL_SCISSOR_TEST})
        glDisable(capability);
    set_uniform(*prepass.linked, glsl::stride_uniform, stride_pixels);
    glBindFramebuffer(GL_FRAMEBUFFER, gpu.prepass_canvas.framebuffer);
    glClearBufferfv(GL_COLOR, 0, std::array<GLfloat, 4>{}.data());
    draw_shape(gpu, frame, draw, prepass, target);
    const auto image = read_image(gpu.prepass_canvas);
    if (!image)
        return image.failure();
    for (std::size_t red = 0; red < image->data.size(); red += 4) {
        if (const std::uint32_t loop = image->data[red] + 256U * image->data[red + 1]; loop != 0)
            return loop_guard_failure(prepass, scene::Stage::fragment, loop);
    }
    return gpu.frame_status;
}

} // namespace

glsl::LoopGuard loop_guard_for(const Driver& driver, const scene::Scene& scene) {
    glsl::LoopGuard guard{.budget = driver.max_loop_iterations,
                          .harmless_iterations =
                              driver.is_llvmpipe ? driver.max_loop_iterations : limits::loop_iterations};
    if (!driver.has.compute)
        return guard;
    // Users count their bindings up from 0, so the highest is the least likely to be named by a shader.
    const auto is_taken = [&](int binding) {
        return std::ranges::any_of(scene.compute.buffers, [&](const scene::Buffer& buffer) {
            return buffer.binding == binding && !buffer.counters_name;
        });
    };
    int binding = gl_integer(GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS) - 1;
    while (is_taken(binding))
        --binding;
    for (const scene::Stage stage : scene::all_stages) {
        if (binding >= 0 && (stage >= scene::Stage::fragment || driver.has.vertex_storage))
            guard.report_binding[stage] = binding;
    }
    return guard;
}

Failure loop_guard_failure(const BoundProgram& program, scene::Stage stage, std::uint32_t loop) {
    const std::vector<Location>& loops = program.guards.loops[stage];
    return {fmt::format("this loop doesn't end, or it runs too long: the shader was stopped after about {} "
                        "iterations; check the loop's condition and its step",
                        program.guards.max_iterations),
            loop - 1 < loops.size() ? loops[loop - 1] : Location(), "endless-loop"_code};
}

void clear_loop_reports(const GpuScene& gpu) {
    for (const auto& [key, program] : gpu.programs) {
        if (!program || !program->guards.report)
            continue;
        constexpr GLint no_loop_stopped = 0;
        glBindBuffer(GL_COPY_WRITE_BUFFER, *program->guards.report);
        glBufferData(GL_COPY_WRITE_BUFFER, sizeof no_loop_stopped, &no_loop_stopped, GL_DYNAMIC_READ);
    }
}

void bind_loop_report(const BoundProgram& program) {
    if (program.guards.report)
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, program.guards.report_binding, *program.guards.report);
}

Status read_loop_reports(const GpuScene& gpu) {
    for (const auto& [key, program] : gpu.programs) {
        if (!program || !program->guards.report)
            continue;
        const std::uint32_t report = read_buffer_words(*program->guards.report, 0, 1)[0];
        if (const std::size_t stage = report / glsl::loops_in_a_stage;
            report != 0 && stage < scene::all_stages.size())
            return loop_guard_failure(*program, scene::all_stages[stage], report % glsl::loops_in_a_stage);
    }
    return {};
}

bool needs_loop_prepass(const BoundProgram& program) {
    return program.guards.vertex_prepass || program.guards.fragment_prepass;
}

Status run_loop_prepass(GpuScene& gpu, const FrameParams& frame, std::size_t draw, const DrawTarget& target) {
    const BoundProgram& program = *gpu.draws[draw].program;
    const DrawInputs inputs = draw_inputs(gpu, frame, draw, target);
    const auto may_be_stopped = [&](scene::Stage stage) {
        return may_exceed_iteration_limit(gpu, program, inputs, stage);
    };
    if (program.guards.vertex_prepass && std::ranges::any_of(vertex_processing_stages, may_be_stopped)) {
        if (Status ended = run_vertex_prepass(gpu, frame, draw, target); !ended)
            return ended;
    }
    if (!program.guards.fragment_prepass || !may_be_stopped(scene::Stage::fragment))
        return {};
    // A few pixels go first, since running to the iteration limit on every pixel would itself take too long.
    constexpr int sparse_stride_pixels = 48;
    const Status ended = run_fragment_prepass(gpu, frame, draw, target, sparse_stride_pixels);
    return ended && !QuickChecks::are_on() ? run_fragment_prepass(gpu, frame, draw, target, 1) : ended;
}

} // namespace glibview::render
