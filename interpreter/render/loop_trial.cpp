#include "render/loop_trial.hpp"

#include "base/limits.hpp"
#include "glsl/lower/loops.hpp"
#include "render/draw_shape.hpp"
#include "render/renderer.hpp"

#include <fmt/format.h>

namespace glibview {

Status try_loops_at(int stride, GpuScene& gpu, const Frame& frame, std::size_t draw,
                    const BoundProgram& watcher, const Target& target) {
    if (Status fitted = fit_canvas(gpu.trial_canvas, gpu.driver, target.size, 1); !fitted)
        return fitted;
    for (const GLenum capability : {GL_BLEND, GL_DEPTH_TEST, GL_SCISSOR_TEST})
        glDisable(capability);
    set_uniform(*watcher.linked, glsl::stride_uniform, stride);
    glBindFramebuffer(GL_FRAMEBUFFER, gpu.trial_canvas.as_window);
    glClearBufferfv(GL_COLOR, 0, std::array<GLfloat, 4>{}.data());
    draw_shape(gpu, frame, draw, watcher, target);
    const auto told = read_image(gpu.trial_canvas);
    if (!told)
        return told.failure();
    for (std::size_t red = 0; red < told->data.size(); red += 4) {
        if (const std::uint32_t loop = told->data[red] + 256U * told->data[red + 1]; loop != 0)
            return endless_loop_failure(watcher, Stage::fragment, loop);
    }
    return gpu.frame_status;
}

Failure endless_loop_failure(const BoundProgram& program, Stage stage, std::uint32_t loop) {
    const std::vector<Location>& loops = program.loops[stage];
    return {
        fmt::format(
            "this loop doesn't end, or runs too long for a browser: the shader was stopped after {} turns",
            limits::loop_turns),
        loop <= loops.size() ? loops[loop - 1] : Location(), "endless-loop"_code};
}

Status try_loops(GpuScene& gpu, const Frame& frame, std::size_t draw, const Target& target,
                 bool on_every_pixel) {
    const BoundProgram& watcher = *gpu.draws[draw].program->loop_watcher;
    const Status ended = try_loops_at(sparse_stride, gpu, frame, draw, watcher, target);
    return ended && on_every_pixel ? try_loops_at(1, gpu, frame, draw, watcher, target) : ended;
}

} // namespace glibview
