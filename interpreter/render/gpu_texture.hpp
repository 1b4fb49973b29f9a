#pragma once

#include "load/loaded_scene.hpp"
#include "render/driver.hpp"
#include "render/gl_object.hpp"

namespace glibview {

struct GpuTexture {
    GlTexture name;
    glm::ivec3 size{1};
    GLint format = GL_RGBA8;
    bool mipmaps = false;

    bool has_floats() const { return format != GL_RGBA8; }
};

GLenum gl_target(const Driver& driver, TextureKind kind);

/// With no `images` it is empty, and all zeros. Fails if it is too large for the driver.
Result<GpuTexture> upload_texture(const Driver& driver, const Texture& texture,
                                  std::span<const std::shared_ptr<const Image>> images);

/// A 2D texture of one level, with undefined texels.
GpuTexture blank_texture(glm::ivec2 size, GLint format);

} // namespace glibview
