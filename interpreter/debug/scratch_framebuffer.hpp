#pragma once

#include "debug/inspector.hpp"
#include "render/gl/gl_object.hpp"

namespace glibview::debug {

/// A framebuffer that only the debugger draws into. It has depth and stencil.
class ScratchFramebuffer {
public:
    ScratchFramebuffer(GLenum format, std::size_t outputs) : format_(format), outputs_(outputs) {}

    /// Makes the framebuffer at least this large.
    Status ensure_size(glm::ivec2 size) { return fit(size, false); }
    /// Makes the framebuffer at least this large, and able to stand in for a surface. Pixels stay where they
    /// are in the picture, since moving the viewport would change gl_FragCoord and
    /// the last bits of every input.
    Status ensure_size(glm::ivec2 size, const render::FrameParams& frame, const Surface& surface);
    void bind() const { glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_); }
    /// Binds the framebuffer so that the shader output of that number goes to its only colour buffer.
    /// Readback then reads that buffer.
    void bind_for_output(std::size_t output);

private:
    Status fit(glm::ivec2 size, bool as_window);

    GLenum format_;
    std::size_t outputs_;
    glm::ivec2 size_{0};
    bool is_as_window_ = false;
    std::size_t first_output_ = 0;
    render::GlFramebuffer framebuffer_;
    std::vector<render::GlRenderbuffer> attachments_;
};

/// Turns one of OpenGL's capabilities on or off, for as long as this object lives.
class ScopedCapability {
public:
    ScopedCapability(GLenum capability, bool is_enabled)
        : capability_(capability), was_enabled_(glIsEnabled(capability) != GL_FALSE) {
        render::set_enabled(capability, is_enabled);
    }
    ~ScopedCapability() { render::set_enabled(capability_, was_enabled_); }
    ScopedCapability(const ScopedCapability&) = delete;
    ScopedCapability& operator=(const ScopedCapability&) = delete;

private:
    GLenum capability_;
    bool was_enabled_;
};

} // namespace glibview::debug
