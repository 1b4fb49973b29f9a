#pragma once

#include "render/gpu_texture.hpp"

#include <map>

namespace glibview {

/// A framebuffer to draw into.
struct Target {
    GLuint framebuffer = 0;
    glm::ivec2 size{1};
    bool is_window = false;
    bool is_screen_texture = false; ///< It is framed as the window is.
    bool has_depth_texture = false; ///< It is drawn to its edges, so that all of it can be looked up.
};

/// The textures that a scene draws into or fills. Each has a copy of how the frame found it, so that a
/// frame can be drawn again (for a hardcopy, say, or the inspector) without feeding on its own result.
class RenderTargets {
public:
    RenderTargets() = default;
    /// One for each of the scene's, null where it failed.
    using Textures = std::vector<std::shared_ptr<const GpuTexture>>;

    RenderTargets(const Scene& scene, const Textures& textures);

    /// Puts the textures as the frame should find them, and clears the depth buffers. A ScreenTexture of
    /// another `size` is replaced, and what it held is stretched.
    Status begin_frame(const Driver& driver, const Scene& scene, Textures& textures, glm::ivec2 size);
    /// The next frame starts from what the textures now hold.
    void advance() { drawn_since_saved_ = false; }

    /// Nothing for the window's passes, and for one whose texture failed.
    std::optional<Target> target_of(const Pass& pass) const;
    void fill(std::size_t texture, glm::vec4 color) const;
    void fill(std::size_t texture, int value) const;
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
        Target target;
        bool sizes_differ = false;
    };

    void make_buffers(const Scene& scene, const Textures& textures);
    void add_buffers(const Scene& scene, const Textures& textures, const std::vector<std::size_t>& targets);
    void save();
    Result<bool> resize(const Driver& driver, const Scene& scene, Textures& textures, glm::ivec2 size);

    std::map<std::size_t, Written> written_;              ///< All but depths, which each frame clears.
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

/// A framebuffer whose only attachment is `texture`, of colours or depths. It is left bound.
GlFramebuffer framebuffer_of(const GpuTexture& texture);

/// Makes a renderbuffer, and attaches it to the bound framebuffer.
GlRenderbuffer attach_renderbuffer(GLenum attachment, GLenum format, glm::ivec2 size, int samples);

/// Mesa keeps a window's rows top first, which changes the last bits of every interpolated value. Doing the
/// same to the bound framebuffer gives glman's very pixels. Other drivers have no such switch.
bool can_orient_as_window();
void orient_as_window();

void copy_colors(GLuint from, GLuint to, glm::ivec2 size);

} // namespace glibview
