#include "debug/inspect/debug_values.hpp"

#include "debug/depth_stencil_readback.hpp"

namespace glibview::debug {

Result<std::vector<glm::vec4>> draw_debug_values(Inspector& inspector, const render::FrameParams& frame,
                                                 const Surface& surface,
                                                 const std::function<bool(std::size_t draw)>& writes_values,
                                                 const DebugDrawCallback& draw_values) {
    const render::GpuScene& gpu = inspector.gpu();
    const glm::ivec2 size = surface_size(inspector, frame, surface);
    if (const Status covered = inspector.replay.value_map.ensure_size(size, frame, surface); !covered)
        return covered.failure();

    Status status;
    static constexpr GLenum colors = GL_COLOR_ATTACHMENT0, nothing = GL_NONE;
    const auto draw = [&](std::size_t index, const render::DrawTarget& target) {
        const bool is_writing = status && writes_values(index);
        inspector.replay.value_map.bind();
        glEnable(GL_STENCIL_TEST);
        glStencilFunc(GL_ALWAYS, is_writing ? 1 : 0, 1);
        glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
        glDrawBuffers(1, is_writing ? &colors : &nothing);
        if (is_writing)
            status = draw_values(index, target);
        else
            inspector.replay.draw_shape(frame, index, *gpu.draws[index].program, target);
        glDrawBuffers(1, &colors);
        glDisable(GL_STENCIL_TEST);
    };
    const auto clear = [&](std::optional<glm::vec4> /*color*/) {
        inspector.replay.value_map.bind();
        glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    };
    const auto clear_only_depths = [&] {
        inspector.replay.value_map.bind();
        render::clear_depths();
    };
    if (const Status ran =
            inspector.replay.run(frame, {surface, std::nullopt, draw, clear, clear_only_depths});
        !ran)
        return ran.failure();
    if (!status)
        return status.failure();

    std::vector<glm::vec4> pixels(static_cast<std::size_t>(size.x) * size.y);
    inspector.replay.value_map.bind();
    fill_outside_stencil(inspector, size, never_drawn_bits);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA_INTEGER, GL_UNSIGNED_INT, pixels.data());
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    if (const Status read = render::take_driver_error(); !read)
        return read.failure();
    return pixels;
}

std::vector<std::size_t> draws_on(const render::GpuScene& gpu, const Surface& surface) {
    std::vector<std::size_t> draws;
    for (std::size_t draw = 0; draw < gpu.draws.size(); ++draw) {
        if (gpu.draws[draw].program != nullptr && is_drawn_on(gpu.loaded->scene, draw, surface))
            draws.push_back(draw);
    }
    return draws;
}

} // namespace glibview::debug
