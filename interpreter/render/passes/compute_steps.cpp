#include "render/passes/compute_steps.hpp"

#include "render/passes/draw_inputs.hpp"
#include "render/passes/loop_guard.hpp"
#include "render/uniforms/bind_uniforms.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::render {

void run_dispatch(const GpuScene& gpu, const FrameParams& frame, std::size_t dispatch,
                  const BoundProgram& program, const DrawTarget& target) {
    const auto& [like, groups] = gpu.loaded->scene.compute.dispatches[dispatch];
    use_program(gpu, program, dispatch_inputs(gpu, frame, like, target));
    bind_loop_report(program);
    glDispatchCompute(static_cast<GLuint>(groups.x), static_cast<GLuint>(groups.y),
                      static_cast<GLuint>(groups.z));
    unbind_compare_samplers(gpu);
    insert_memory_barrier(gpu, like);
}

void insert_memory_barrier(const GpuScene& gpu, const scene::Draw& draw) {
    const scene::ComputeResources& resources = gpu.loaded->scene.compute;
    if (!gpu.driver.has.compute || resources.commands.empty())
        return;
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    const auto is_image = [](const glsl::Uniform& uniform) { return image_of(uniform.type) != nullptr; };
    if (std::ranges::none_of(gpu.loaded->shaders[draw.program]->uniforms, is_image))
        return;
    std::set<std::size_t> textures;
    for (const scene::ImageBinding& image : std::span(resources.images).first(draw.images_named))
        textures.insert(image.texture);
    gpu.targets.update_mipmaps(std::vector(textures.begin(), textures.end()));
}

std::string describe_counters(const GpuScene& gpu, const scene::step::Counters& counters) {
    const scene::Buffer& buffer = gpu.loaded->scene.compute.buffers[counters.buffer];
    return fmt::format("buffer {}, {}: {}", buffer.counters_name.value_or(0),
                       counters.first == counters.last
                           ? fmt::format("counter {}", counters.first)
                           : fmt::format("counters {} to {}", counters.first, counters.last),
                       fmt::join(gpu.buffers.read(counters), " "));
}

} // namespace glibview::render
