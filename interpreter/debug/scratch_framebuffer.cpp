#include "debug/scratch_framebuffer.hpp"

#include "base/limits.hpp"
#include "render/resources/render_targets.hpp"

#include <fmt/format.h>

namespace glibview::debug {

Status ScratchFramebuffer::ensure_size(glm::ivec2 size, const render::FrameParams& frame,
                                       const Surface& surface) {
    // A flipped framebuffer counts rows from the top, so its height must equal the picture's.
    const bool as_window = !surface && render::can_flip_y();
    return fit({size.x, as_window ? frame.size.y : size.y}, as_window);
}

Status ScratchFramebuffer::fit(glm::ivec2 size, bool as_window) {
    if (as_window == is_as_window_ && size.x <= size_.x &&
        (as_window ? size.y == size_.y : size.y <= size_.y))
        return {};

    const auto pixels_in = [](glm::ivec2 sides) { return std::int64_t{sides.x} * sides.y; };
    if (pixels_in(size) > limits::inspected_pixels)
        return Failure{
            fmt::format("the inspector works on at most {} million pixels; make the picture smaller",
                        limits::inspected_pixels / 1'000'000)};
    constexpr int step = 256;
    glm::ivec2 rounded_size = glm::max(size_, (size + step - 1) / step * step);
    if (as_window)
        rounded_size.y = size.y;
    is_as_window_ = as_window;
    size_ = pixels_in(rounded_size) > limits::inspected_pixels ? size : rounded_size;

    attachments_.clear();
    first_output_ = 0;
    framebuffer_ = render::GlFramebuffer::create();
    bind();
    if (as_window)
        render::flip_y_as_window();
    std::vector<GLenum> outputs;
    while (outputs.size() < outputs_) {
        outputs.push_back(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(outputs.size()));
        attachments_.push_back(render::attach_renderbuffer(outputs.back(), format_, size_, 1));
    }
    glDrawBuffers(static_cast<GLsizei>(outputs.size()), outputs.data());
    attachments_.push_back(
        render::attach_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, size_, 1));
    const bool is_complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    if (render::take_driver_error() && is_complete)
        return {};
    size_ = glm::ivec2(0);
    if (Status alive = render::check_for_reset(); !alive)
        return alive;
    return Failure{"the graphics driver has too little memory to inspect a picture of this size"};
}

void ScratchFramebuffer::bind_for_output(std::size_t output) {
    const auto attachment = [](std::size_t number) {
        return GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(number);
    };
    bind();
    if (output == first_output_)
        return;
    // ES lets an output go only to the attachment of its own number.
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment(std::exchange(first_output_, output)),
                              GL_RENDERBUFFER, 0);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment(output), GL_RENDERBUFFER, attachments_[0]);
    std::vector<GLenum> outputs(output, GL_NONE);
    outputs.push_back(attachment(output));
    glDrawBuffers(static_cast<GLsizei>(outputs.size()), outputs.data());
    glReadBuffer(attachment(output));
}

} // namespace glibview::debug
