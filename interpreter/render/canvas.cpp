#include "render/canvas.hpp"

#include "render/renderer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview {
namespace {

void update_picture(Canvas& canvas) {
    if (!std::exchange(canvas.picture_is_behind, false))
        return;
    copy_colors(canvas.as_window, canvas.as_picture, canvas.size);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

} // namespace

void FrameTimer::begin() {
    latest_milliseconds();
    running_ = begun_ - collected_ < queries_.size();
    if (!running_)
        return;
    GlQuery& query = queries_[begun_++ % queries_.size()];
    if (query == 0)
        query = GlQuery::create();
    glBeginQuery(GL_TIME_ELAPSED, query);
}

void FrameTimer::end() {
    if (std::exchange(running_, false))
        glEndQuery(GL_TIME_ELAPSED);
}

std::optional<double> FrameTimer::latest_milliseconds() {
    for (; collected_ < begun_; ++collected_) {
        const GlQuery& query = queries_[collected_ % queries_.size()];
        GLint arrived = GL_FALSE;
        glGetQueryObjectiv(query, GL_QUERY_RESULT_AVAILABLE, &arrived);
        if (arrived == GL_FALSE)
            break;
        GLuint64 nanoseconds = 0;
        glGetQueryObjectui64v(query, GL_QUERY_RESULT, &nanoseconds);
        latest_ = static_cast<double>(nanoseconds) / 1e6;
    }
    return latest_;
}

Status fit_canvas(Canvas& canvas, const Driver& driver, glm::ivec2 size, int samples) {
    samples = std::clamp(samples, 1, std::max(driver.max_samples, 1));
    if (canvas.size == size && canvas.samples == samples)
        return {};
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > driver.max_texture_side)
        return Failure{
            fmt::format("a picture of {} x {} is outside the graphics driver's limit of {} pixels a side",
                        size.x, size.y, driver.max_texture_side)};

    canvas = {size, samples, blank_texture(size, false)};
    // Whoever samples the picture sees it opaque, at no cost.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_A, GL_ONE);
    canvas.as_picture = framebuffer_of(canvas.picture);
    canvas.as_window = GlFramebuffer::create();
    glBindFramebuffer(GL_FRAMEBUFFER, canvas.as_window);
    orient_as_window();
    canvas.colors = attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, size, samples);
    canvas.depth = attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, size, samples);
    const bool complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    if (take_driver_error() && complete)
        return {};
    canvas = {};
    if (Status alive = check_for_reset(); !alive)
        return alive;
    return Failure{fmt::format("the graphics driver has no room for a picture of {} x {}", size.x, size.y)};
}

void finish_canvas(Canvas& canvas) {
    canvas.picture_is_behind = true;
    if (canvas.samples > 1) // Samples can't be read until they are merged.
        update_picture(canvas);
    glActiveTexture(GL_TEXTURE0);
    glUseProgram(0); // A program in use outlives its deletion.
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

std::shared_ptr<Canvas> make_canvas() {
    return std::make_shared<Canvas>();
}

Result<Picture> read_picture(const Canvas& canvas) {
    const auto width = static_cast<std::size_t>(canvas.size.x);
    Picture picture{canvas.size, std::vector<std::uint8_t>(3 * width * canvas.size.y)};
    // Drivers are quickest at RGBA; bands keep that second copy small.
    constexpr int band_rows = 256;
    std::vector<std::uint8_t> band(4 * width * band_rows);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas.picture_is_behind ? canvas.as_window : canvas.as_picture);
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
    // Only reading waits for the GPU, so this is where a frame that took too long comes to light.
    if (const Status read = take_driver_error(); !read)
        return read.failure();
    return picture;
}

unsigned canvas_texture(Canvas& canvas) {
    update_picture(canvas);
    return canvas.picture.name;
}

std::optional<double> frame_milliseconds(Canvas& canvas) {
    return canvas.timer.latest_milliseconds();
}

void clear_window(glm::ivec2 size, glm::vec3 color) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, size.x, size.y);
    glClearColor(color.r, color.g, color.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

} // namespace glibview
