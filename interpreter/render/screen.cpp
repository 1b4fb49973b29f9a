#include "render/screen.hpp"

#include "render/gpu_scene.hpp"

#include <algorithm>

namespace glibview::render {
namespace {

/// The screen has no alpha, which some blend factors read.
bool reads_destination_alpha(const scene::Draw& draw) {
    const auto reads = [](scene::BlendFactor factor) {
        const std::string_view name = scene::blend_factor_names[static_cast<std::size_t>(factor)];
        return name.ends_with("dst_alpha") || name.ends_with("saturate");
    };
    return draw.state.blend && (reads(draw.state.raster.source) || reads(draw.state.raster.destination));
}

} // namespace

Status Screen::draw(GpuScene& gpu, const FrameParams& frame, Canvas& spare) const {
    const bool is_direct = frame.samples <= 1 &&
                           std::max(frame.size.x, frame.size.y) <= gpu.driver.max_texture_size &&
                           std::ranges::none_of(gpu.loaded->scene.draws, reads_destination_alpha);
    Canvas default_framebuffer{.size = frame.size};
    if (is_direct)
        resize_(frame.size);
    const QuickChecks quick;
    Status drawn = draw_scene(gpu, frame, is_direct ? default_framebuffer : spare);
    gpu.prepassed_frame.reset(); // The loop guard has not looked at every pixel.
    if (drawn && !is_direct)
        show(spare);
    return drawn;
}

void Screen::show(const Canvas& canvas) const {
    resize_(canvas.size);
    glDisable(GL_SCISSOR_TEST);
    copy_colors(canvas.samples > 1 ? canvas.resolved_framebuffer : canvas.framebuffer, 0, canvas.size);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void Screen::show(const image::Image& image) const {
    glActiveTexture(GL_TEXTURE0);
    const GpuTexture texture = blank_texture(image.size, GL_RGBA8);
    glBindTexture(GL_TEXTURE_2D, texture.name);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image.size.x, image.size.y, GL_RGBA, GL_UNSIGNED_BYTE,
                    image.data.data());
    show(Canvas{.size = image.size, .framebuffer = framebuffer_of(texture)});
}

} // namespace glibview::render
