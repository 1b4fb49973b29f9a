#include "render/resources/empty_texture.hpp"

#include <array>

namespace glibview::render {
namespace {

GLenum target_for(const glsl::OpaqueType& sampler) {
    using enum glsl::OpaqueType::Shape;
    if (sampler.is_multisample)
        return sampler.is_array ? GL_TEXTURE_2D_MULTISAMPLE_ARRAY : GL_TEXTURE_2D_MULTISAMPLE;
    switch (sampler.shape) {
    case d1: return sampler.is_array ? GL_TEXTURE_1D_ARRAY : GL_TEXTURE_1D;
    case d2: return sampler.is_array ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    case d3: return GL_TEXTURE_3D;
    case cube: return sampler.is_array ? GL_TEXTURE_CUBE_MAP_ARRAY : GL_TEXTURE_CUBE_MAP;
    case rectangle: return GL_TEXTURE_RECTANGLE;
    case buffer: break;
    }
    return GL_TEXTURE_BUFFER;
}

struct GlTexelFormat {
    GLenum internal;
    GLenum format;
    GLenum type;
    GLubyte opaque;
};

GlTexelFormat format_for(const glsl::OpaqueType& sampler) {
    if (sampler.is_shadow)
        return {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 0};
    if (sampler.texel == glsl::BaseType::integer)
        return {GL_RGBA8I, GL_RGBA_INTEGER, GL_BYTE, 1};
    if (sampler.texel == glsl::BaseType::unsigned_integer)
        return {GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE, 1};
    return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 255};
}

/// A multisample texture can't be uploaded, so it is cleared through a framebuffer.
void make_multisample(const EmptyTexture& texture, const glsl::OpaqueType& sampler, GLenum internal) {
    if (sampler.is_array)
        glTexImage3DMultisample(texture.target, 1, internal, 1, 1, 1, GL_TRUE);
    else
        glTexImage2DMultisample(texture.target, 1, internal, 1, 1, GL_TRUE);
    const GLint earlier = gl_integer(GL_DRAW_FRAMEBUFFER_BINDING);
    const bool is_scissored = glIsEnabled(GL_SCISSOR_TEST) != GL_FALSE;
    const GlFramebuffer framebuffer = GlFramebuffer::create();
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture.name, 0);
    glDisable(GL_SCISSOR_TEST);
    if (sampler.texel == glsl::BaseType::float_)
        glClearBufferfv(GL_COLOR, 0, std::array<GLfloat, 4>{0, 0, 0, 1}.data());
    else if (sampler.texel == glsl::BaseType::integer)
        glClearBufferiv(GL_COLOR, 0, std::array<GLint, 4>{0, 0, 0, 1}.data());
    else
        glClearBufferuiv(GL_COLOR, 0, std::array<GLuint, 4>{0, 0, 0, 1}.data());
    set_enabled(GL_SCISSOR_TEST, is_scissored);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, static_cast<GLuint>(earlier));
}

} // namespace

EmptyTexture make_empty_texture(const glsl::OpaqueType& sampler) {
    constexpr GLsizei faces = 6;
    EmptyTexture texture{target_for(sampler), GlTexture::create()};
    const GLenum target = texture.target;
    const auto [internal, format, type, opaque] = format_for(sampler);
    std::array<std::array<GLubyte, 4>, faces> texels{};
    texels.fill({0, 0, 0, opaque});
    glBindTexture(target, texture.name);
    if (sampler.is_multisample) {
        make_multisample(texture, sampler, internal);
        return texture;
    }
    if (target == GL_TEXTURE_BUFFER) {
        texture.texels = GlBuffer::create();
        glBindBuffer(target, texture.texels);
        glBufferData(target, sizeof texels[0], texels.data(), GL_STATIC_DRAW);
        glTexBuffer(target, internal, texture.texels);
        glBindBuffer(target, 0);
        return texture;
    }
    const auto kept_as = static_cast<GLint>(internal);
    if (target == GL_TEXTURE_1D) {
        glTexImage1D(target, 0, kept_as, 1, 0, format, type, texels.data());
    } else if (target == GL_TEXTURE_CUBE_MAP) {
        for (GLenum face = 0; face < faces; ++face)
            glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, kept_as, 1, 1, 0, format, type,
                         texels.data());
    } else if (target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY ||
               target == GL_TEXTURE_CUBE_MAP_ARRAY) {
        glTexImage3D(target, 0, kept_as, 1, 1, target == GL_TEXTURE_CUBE_MAP_ARRAY ? faces : 1, 0, format,
                     type, texels.data());
    } else {
        glTexImage2D(target, 0, kept_as, 1, 1, 0, format, type, texels.data());
    }
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    if (sampler.is_shadow)
        glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    return texture;
}

} // namespace glibview::render
