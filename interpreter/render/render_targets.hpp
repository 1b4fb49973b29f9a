#pragma once

#include "render/gpu_texture.hpp"

#include <map>

namespace glibview {

/// A framebuffer to draw into.
struct Target {
    GLuint framebuffer = 0;
    glm::ivec2 size{1};
    bool is_window = false;
};

/// The textures that a scene draws into or fills. Each has a copy of how the frame found it, so that a
/// frame can be drawn again (for a hardcopy, say, or the inspector) without feeding on its own result.
class RenderTargets {
public:
    RenderTargets() = default;
    /// `textures` has one for each of the scene's, null where it failed.
    RenderTargets(const Scene& scene, std::span<const std::shared_ptr<const GpuTexture>> textures);

    /// Puts the textures as the frame should find them, and clears the depth buffers.
    void begin_frame();
    /// The next frame starts from what the textures now hold.
    void advance() { drawn_since_saved_ = false; }

    /// Nothing for the window's passes, and for one whose texture failed.
    std::optional<Target> target_of(const Pass& pass) const;
    void fill(std::size_t texture, glm::vec4 color) const;
    void update_mipmaps(std::span<const std::size_t> textures) const;

private:
    struct Written {
        std::shared_ptr<const GpuTexture> texture;
        GpuTexture saved;
        GlFramebuffer as_texture;
        GlFramebuffer as_saved;
    };
    struct Buffers {
        GlFramebuffer framebuffer;
        GlRenderbuffer depth;
        glm::ivec2 size;
    };

    void add_buffers(const std::vector<std::size_t>& targets);

    std::map<std::size_t, Written> written_;
    std::map<std::vector<std::size_t>, Buffers> buffers_; ///< By Pass::targets.
    bool drawn_since_saved_ = false;
};

/// A new framebuffer, bound for as long as it lives.
class BorrowedFramebuffer {
public:
    BorrowedFramebuffer() { glBindFramebuffer(GL_FRAMEBUFFER, own_); }
    ~BorrowedFramebuffer() { glBindFramebuffer(GL_FRAMEBUFFER, earlier_); }
    BorrowedFramebuffer(const BorrowedFramebuffer&) = delete;
    BorrowedFramebuffer& operator=(const BorrowedFramebuffer&) = delete;

private:
    GLuint earlier_ = static_cast<GLuint>(gl_integer(GL_DRAW_FRAMEBUFFER_BINDING));
    GlFramebuffer own_ = GlFramebuffer::create();
};

/// A framebuffer whose only attachment is `texture`. It is left bound.
GlFramebuffer framebuffer_of(const GpuTexture& texture);

/// Makes a renderbuffer, and attaches it to the bound framebuffer.
GlRenderbuffer attach_renderbuffer(GLenum attachment, GLenum format, glm::ivec2 size, int samples);

/// Mesa keeps a window's rows top first, which changes the last bits of every interpolated value. Doing the
/// same to the bound framebuffer gives glman's very pixels. Other drivers have no such switch.
bool can_orient_as_window();
void orient_as_window();

void copy_colors(GLuint from, GLuint to, glm::ivec2 size);

} // namespace glibview
