#pragma once

#include "load/loaded_scene.hpp"
#include "render/gl/driver.hpp"
#include "render/gl/gl_object.hpp"

namespace glibview::render {

struct GpuTexture {
    GlTexture name;
    glm::ivec3 size{1};
    GLint format = GL_RGBA8;
    bool mipmaps = false;
    GlSampler compare_sampler; ///< How a shadow sampler reads a depth texture.

    bool has_floats() const { return format == GL_RGBA32F || format == GL_RGBA16F; }
    bool has_integers() const { return format == GL_R32I; }
    bool has_depths() const { return format == GL_DEPTH_COMPONENT24; }
};

GLenum gl_target(const Driver& driver, scene::TextureKind kind);

/// Makes a texture from `images`. With none it holds zeros, or the farthest depth. Fails if it is too large
/// for the driver.
Result<GpuTexture> upload_texture(const Driver& driver, const scene::Texture& texture,
                                  std::span<const std::shared_ptr<const image::Image>> images);

/// A 2D texture of one level, with undefined texels.
GpuTexture blank_texture(glm::ivec2 size, GLint format);

} // namespace glibview::render
