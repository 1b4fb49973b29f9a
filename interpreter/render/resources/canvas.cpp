#include "render/resources/canvas.hpp"

#include "render/renderer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::render {

void bind_for_readback(const Canvas& canvas) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER,
                      canvas.samples > 1 ? canvas.resolved_framebuffer : canvas.framebuffer);
}

Status resize_canvas(Canvas& canvas, const Driver& driver, glm::ivec2 size, int samples) {
    samples = std::clamp(samples, 1, std::max(driver.max_samples, 1));
    if (canvas.size == size && canvas.samples == samples)
        return {};
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > driver.max_texture_size)
        return Failure{
            fmt::format("a picture of {} x {} is outside the graphics driver's limit of {} pixels a side",
                        size.x, size.y, driver.max_texture_size)};

    canvas = {.size = size, .samples = samples};
    if (samples > 1) {
        canvas.resolved = blank_texture(size, GL_RGBA8);
        canvas.resolved_framebuffer = framebuffer_of(canvas.resolved);
    }
    canvas.framebuffer = GlFramebuffer::create();
    glBindFramebuffer(GL_FRAMEBUFFER, canvas.framebuffer);
    flip_y_as_window();
    canvas.colors = attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, size, samples);
    canvas.depth = attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, size, samples);
    const bool complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    if (take_driver_error() && complete)
        return {};
    canvas = {};
    if (Status alive = check_for_reset(); !alive)
        return alive;
    return Failure{
        fmt::format("the graphics driver has too little memory for a picture of {} x {}", size.x, size.y)};
}

void resolve_canvas(Canvas& canvas) {
    if (canvas.samples > 1)
        copy_colors(canvas.framebuffer, canvas.resolved_framebuffer, canvas.size);
    glActiveTexture(GL_TEXTURE0);
    glUseProgram(0); // A program in use outlives its deletion.
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

std::shared_ptr<Canvas> make_canvas() {
    return std::make_shared<Canvas>();
}

Result<image::Picture> read_picture(const Canvas& canvas) {
    const auto width = static_cast<std::size_t>(canvas.size.x);
    image::Picture picture{canvas.size, std::vector<std::uint8_t>(3 * width * canvas.size.y)};
    // Readback is quickest in RGBA. Reading bands of rows keeps that second copy small.
    constexpr int band_rows = 256;
    std::vector<std::uint8_t> band(4 * width * band_rows);
    bind_for_readback(canvas);
    for (int y = 0; y < canvas.size.y; ++y) {
        if (y % band_rows == 0)
            glReadPixels(0, y, canvas.size.x, std::min(band_rows, canvas.size.y - y), GL_RGBA,
                         GL_UNSIGNED_BYTE, band.data());
        const std::uint8_t* from = &band[4 * width * (y % band_rows)];
        std::uint8_t* to = &picture.rgb[3 * width * (canvas.size.y - 1 - y)];
        for (std::size_t x = 0; x < width; ++x)
            std::copy_n(from + 4 * x, 3, to + 3 * x);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    // Only readback waits for the GPU, so this is where a frame that took too long is noticed.
    if (const Status read = take_driver_error(); !read)
        return read.failure();
    return picture;
}

Result<image::Image> read_image(const Canvas& canvas) {
    image::Image image{.size = {canvas.size, 1}};
    image.data.resize(std::size_t{4} * canvas.size.x * canvas.size.y);
    bind_for_readback(canvas);
    glReadPixels(0, 0, canvas.size.x, canvas.size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.data.data());
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    if (const Status read = take_driver_error(); !read)
        return read.failure();
    const std::span bytes(image.data);
    for (std::size_t alpha = 3; alpha < bytes.size(); alpha += 4)
        bytes[alpha] = 255;
    return image;
}

Status wait_for_frame() {
    glFinish();
    return take_driver_error();
}

} // namespace glibview::render
