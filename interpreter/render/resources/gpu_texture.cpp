#include "render/resources/gpu_texture.hpp"

#include "load/uniforms/samplers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::render {
namespace {

void define_texels(GLenum target, const GpuTexture& texture, const void* texels) {
    const GLint format = texture.format;
    const GLenum layout = texture.has_depths()     ? GL_DEPTH_COMPONENT
                          : texture.has_integers() ? GL_RED_INTEGER
                                                   : GL_RGBA;
    const GLenum gl_type = texture.has_floats()     ? GL_FLOAT
                           : texture.has_depths()   ? GL_UNSIGNED_INT
                           : texture.has_integers() ? GL_INT
                                                    : GL_UNSIGNED_BYTE;
    const glm::ivec3 size = texture.size;
    if (target == GL_TEXTURE_1D)
        glTexImage1D(target, 0, format, size.x, 0, layout, gl_type, texels);
    else if (target == GL_TEXTURE_3D)
        glTexImage3D(target, 0, format, size.x, size.y, size.z, 0, layout, gl_type, texels);
    else
        glTexImage2D(target, 0, format, size.x, size.y, 0, layout, gl_type, texels);
}

std::vector<std::uint8_t> top_row_first(const image::Image& image) {
    const auto row_bytes = static_cast<std::ptrdiff_t>(image.data.size()) / image.size.y;
    std::vector<std::uint8_t> flipped;
    flipped.reserve(image.data.size());
    for (auto row_end = image.data.end(); row_end != image.data.begin(); row_end -= row_bytes)
        flipped.insert(flipped.end(), row_end - row_bytes, row_end);
    return flipped;
}

void set_sampling(GLenum target, bool linear, bool mipmaps, GLint wrap) {
    const GLint filter = linear ? GL_LINEAR : GL_NEAREST;
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, mipmaps ? GL_LINEAR_MIPMAP_LINEAR : filter);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        glTexParameteri(target, axis, wrap);
}

/// The GLIB command Clamp means OpenGL 1's GL_CLAMP, whose linear filter mixes in the border. A shader
/// variant clamps the coordinates.
GLint wrap_mode(const scene::Texture& texture, bool shows_border) {
    if (texture.kind == scene::TextureKind::cube || texture.wrap == scene::Wrap::edge)
        return GL_CLAMP_TO_EDGE;
    if (texture.wrap == scene::Wrap::repeat)
        return GL_REPEAT;
    return shows_border ? GL_CLAMP_TO_BORDER : GL_CLAMP_TO_EDGE;
}

GLint format_for(const Driver& driver, const scene::Texture& texture, load::Images images) {
    if (texture.holds_depths())
        return GL_DEPTH_COMPONENT24;
    if (texture.holds_integers())
        return GL_R32I;
    if (!load::has_floats(texture, images))
        return GL_RGBA8;
    return driver.has.float_textures ? GL_RGBA32F : GL_RGBA16F;
}

void define_empty(GLenum target, const GpuTexture& gpu, const scene::Texture& texture) {
    const std::vector<std::uint8_t> texels(texture.empty_bytes(), texture.holds_depths() ? 0xFF : 0);
    if (texture.kind != scene::TextureKind::cube)
        define_texels(target, gpu, texels.data());
    for (GLenum face = 0; texture.kind == scene::TextureKind::cube && face < 6; ++face)
        define_texels(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, gpu, texels.data());
}

/// Makes the sampler object for shadow lookups. A linear filter blends four comparisons, which softens a
/// shadow's edge.
GlSampler make_compare_sampler(bool linear, GLint wrap) {
    GlSampler sampler = GlSampler::create();
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glSamplerParameteri(sampler, filter, linear ? GL_LINEAR : GL_NEAREST);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glSamplerParameteri(sampler, axis, wrap);
    return sampler;
}

} // namespace

GLenum gl_target(const Driver& driver, scene::TextureKind kind) {
    if (kind == scene::TextureKind::texture1d && !driver.has.textures_1d)
        return GL_TEXTURE_2D;
    constexpr std::array<GLenum, 4> targets{GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP};
    return targets[static_cast<std::size_t>(kind)];
}

Result<GpuTexture> upload_texture(const Driver& driver, const scene::Texture& texture,
                                  std::span<const std::shared_ptr<const image::Image>> images) {
    GpuTexture gpu{GlTexture::create(), images.empty() ? texture.empty_size : images[0]->size,
                   format_for(driver, texture, images),
                   texture.mipmaps && !texture.linear}; // Linear and Nearest replace the trilinear filter.
    const int side_limit =
        texture.kind == scene::TextureKind::texture3d ? driver.max_3d_texture_size : driver.max_texture_size;
    if (std::max({gpu.size.x, gpu.size.y, gpu.size.z}) > side_limit)
        return Failure{
            fmt::format("this texture is past the graphics driver's limit of {} texels a side", side_limit)};

    const GLenum target = gl_target(driver, texture.kind);
    glBindTexture(target, gpu.name);
    if (images.empty()) {
        define_empty(target, gpu, texture);
    } else if (texture.kind == scene::TextureKind::cube) {
        for (GLenum face = 0; face < images.size(); ++face)
            define_texels(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, gpu, top_row_first(*images[face]).data());
    } else {
        define_texels(target, gpu, images[0]->data.data());
    }
    if (gpu.mipmaps)
        glGenerateMipmap(target);
    const bool linear = texture.filters_linearly(gpu.has_floats());
    const GLint wrap = wrap_mode(texture, linear && driver.has.texture_borders);
    set_sampling(target, linear && !gpu.has_depths(), gpu.mipmaps, wrap); // ES doesn't filter depths.
    if (gpu.has_depths())
        gpu.compare_sampler = make_compare_sampler(linear, wrap);
    const glm::vec4 border(0, 0, 0, load::border_alpha(texture, images));
    if (driver.has.texture_borders)
        glTexParameterfv(target, GL_TEXTURE_BORDER_COLOR, &border.x);
    if (const Status uploaded = take_driver_error(); !uploaded)
        return uploaded.failure();
    return gpu;
}

GpuTexture blank_texture(glm::ivec2 size, GLint format) {
    GpuTexture gpu{GlTexture::create(), {size, 1}, format};
    glBindTexture(GL_TEXTURE_2D, gpu.name);
    define_texels(GL_TEXTURE_2D, gpu, nullptr);
    set_sampling(GL_TEXTURE_2D, true, false, GL_CLAMP_TO_EDGE);
    return gpu;
}

} // namespace glibview::render
