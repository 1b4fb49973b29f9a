#pragma once

#include "render/resources/gpu_texture.hpp"

#include <map>

namespace glibview::render {

/// A framebuffer to draw into.
struct DrawTarget {
    GLuint framebuffer = 0;
    glm::ivec2 size{1};
    bool is_window = false;
    bool is_screen_texture = false; ///< A screen texture gets its viewport as the window does.
    /// A depth texture's viewport is the whole texture, so that a shadow lookup can use all of it.
    bool has_depth_texture = false;
};

/// The textures that a scene draws into or fills. Each has a copy from the start of the frame, so that the
/// frame can be drawn again (for a hardcopy, say, or the inspector) without reading its own result.
class RenderTargets {
public:
    RenderTargets() = default;
    /// One entry for each of the scene's textures, null where one failed.
    using Textures = std::vector<std::shared_ptr<const GpuTexture>>;

    RenderTargets(const scene::Scene& scene, const Textures& textures);

    /// Restores the textures to the start of the frame, and clears the depth buffers. A ScreenTexture of
    /// another `size` is replaced, and what it held is stretched.
    Status begin_frame(const Driver& driver, const scene::Scene& scene, Textures& textures, glm::ivec2 size);
    /// Makes the next frame start from what the textures now hold.
    void advance() { drawn_since_saved_ = false; }

    /// Makes the next frame start as the present frame of `other` does. Both must be of the same scene.
    void start_as(const RenderTargets& other);
    /// Replaces the copies by what the textures now hold.
    void save();
    /// Puts the copies back into the textures.
    void restore() const;

    /// The framebuffer of a pass. Nothing if the pass draws into the window, or its texture failed.
    std::optional<DrawTarget> target_of(const scene::Pass& pass) const;
    void fill(std::size_t texture, glm::vec4 color) const;
    void fill(std::size_t texture, int value) const;
    void update_mipmaps(std::span<const std::size_t> textures) const;

private:
    struct WrittenTexture {
        std::shared_ptr<const GpuTexture> texture;
        GpuTexture saved;
        GlFramebuffer as_texture;
        GlFramebuffer as_saved;
    };
    struct PassFramebuffer {
        GlFramebuffer framebuffer;
        GlRenderbuffer depth;
        DrawTarget target;
        bool sizes_differ = false;
    };

    void make_buffers(const scene::Scene& scene, const Textures& textures);
    void add_buffers(const scene::Scene& scene, const Textures& textures,
                     const std::vector<std::size_t>& targets);
    static void save_from(GLuint framebuffer, glm::ivec2 size, WrittenTexture& written);
    Result<bool> resize(const Driver& driver, const scene::Scene& scene, Textures& textures, glm::ivec2 size);

    /// Depth textures are left out, since each frame clears them.
    std::map<std::size_t, WrittenTexture> written_;
    std::map<std::vector<std::size_t>, PassFramebuffer> buffers_; ///< Keyed by Pass::targets.
    bool drawn_since_saved_ = false;
};

/// A new framebuffer that is bound for as long as this object lives. The previous one is then bound again.
class ScopedFramebuffer {
public:
    ScopedFramebuffer() { glBindFramebuffer(GL_FRAMEBUFFER, own_); }
    ~ScopedFramebuffer() { glBindFramebuffer(GL_FRAMEBUFFER, earlier_); }
    ScopedFramebuffer(const ScopedFramebuffer&) = delete;
    ScopedFramebuffer& operator=(const ScopedFramebuffer&) = delete;

private:
    GLuint earlier_ = static_cast<GLuint>(gl_integer(GL_DRAW_FRAMEBUFFER_BINDING));
    GlFramebuffer own_ = GlFramebuffer::create();
};

/// A framebuffer whose only attachment is `texture`, of colours or depths. It is left bound.
GlFramebuffer framebuffer_of(const GpuTexture& texture);

/// Makes a renderbuffer, and attaches it to the bound framebuffer.
GlRenderbuffer attach_renderbuffer(GLenum attachment, GLenum format, glm::ivec2 size, int samples);

/// Whether the driver can store a framebuffer's rows top first. Only Mesa can.
bool can_flip_y();

/// Stores the bound framebuffer's rows top first, if the driver can. Mesa stores a window in that way, which
/// changes the last bits of every interpolated value. So this gives exactly glman's pixels.
void flip_y_as_window();

void copy_colors(GLuint from, GLuint to, glm::ivec2 size);

} // namespace glibview::render
