#include "render/uniforms/bind_uniforms.hpp"

#include "load/uniforms/samplers.hpp"

#include <algorithm>

namespace glibview::render {
namespace {

/// A copy of what a render target holds now, for a draw that also writes to it.
const GpuTexture* snapshot_of(const GpuScene& gpu, std::size_t index) {
    auto found = gpu.snapshots.find(index);
    glActiveTexture(GL_TEXTURE0);
    if (found == gpu.snapshots.end() || found->second.size != gpu.textures[index]->size) {
        scene::Texture like = gpu.loaded->scene.textures[index];
        like.empty_size = gpu.textures[index]->size;
        auto made = upload_texture(gpu.driver, like, gpu.loaded->textures[index].images);
        if (!made)
            return nullptr;
        found = gpu.snapshots.insert_or_assign(index, std::move(*made)).first;
    }
    const GpuTexture& copy = found->second;
    const ScopedFramebuffer borrowed;
    if (copy.has_depths()) {
        const GlFramebuffer from = framebuffer_of(*gpu.textures[index]);
        const GlFramebuffer to = framebuffer_of(copy);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
        glBlitFramebuffer(0, 0, copy.size.x, copy.size.y, 0, 0, copy.size.x, copy.size.y, GL_DEPTH_BUFFER_BIT,
                          GL_NEAREST);
        return &copy;
    }
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, gpu.textures[index]->name, 0);
    glBindTexture(GL_TEXTURE_2D, copy.name);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, copy.size.x, copy.size.y);
    if (copy.mipmaps)
        glGenerateMipmap(GL_TEXTURE_2D);
    return &copy;
}

const GpuTexture* texture_for(const GpuScene& gpu, const scene::Draw& draw, int unit,
                              scene::TextureKind kind) {
    const scene::Scene& scene = gpu.loaded->scene;
    if (const auto index = scene.texture_on(unit, kind, draw.textures_named)) {
        // On Shadertoy a buffer that reads itself gets what it held before.
        const bool wants_copy = !gpu.driver.has.feedback_loops ||
                                glsl::has_double_buffers(gpu.loaded->shaders[draw.program]->environment);
        const bool is_copied = wants_copy && gpu.textures[*index] &&
                               std::ranges::count(scene.passes[draw.pass].targets, *index) > 0;
        return is_copied ? snapshot_of(gpu, *index) : gpu.textures[*index].get();
    }
    if (load::is_noise_unit(unit, kind))
        return (kind == scene::TextureKind::texture3d ? gpu.noise3 : gpu.noise2).get();
    return nullptr;
}

void bind_textures(const GpuScene& gpu, const scene::Draw& draw, const UniformSource& source,
                   const scene::Value& units) {
    const ActiveUniform& sampler = *source.uniform;
    for (std::size_t i = 0; i < units.size(); ++i) {
        const GpuTexture* texture =
            source.texture_kind ? texture_for(gpu, draw, static_cast<int>(units[i]), *source.texture_kind)
                                : nullptr;
        const auto unit = static_cast<GLuint>(sampler.first_unit + i);
        if (texture != nullptr &&
            texture->has_integers() == (sampler.type.definition->opaque.texel == glsl::BaseType::float_))
            texture = nullptr;
        if (texture != nullptr && sampler.type.definition->opaque.is_shadow) {
            glBindSampler(gpu.compare_sampler_units.emplace_back(unit), texture->compare_sampler);
            texture = texture->has_depths() ? texture : nullptr;
        }
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(sampler.empty.target, texture != nullptr ? texture->name : sampler.empty.name);
    }
}

void bind_images(const GpuScene& gpu, const scene::Draw& draw, const ActiveUniform& image,
                 const scene::Value& units) {
    if (!gpu.driver.has.compute) // Without compute, no command has bound an image.
        return;
    const bool is_unsigned = image.type.definition->opaque.texel == glsl::BaseType::unsigned_integer;
    for (std::size_t i = 0; i < units.size(); ++i) {
        const scene::ImageBinding* binding =
            gpu.loaded->scene.compute.image_on(static_cast<int>(units[i]), draw.images_named);
        const GpuTexture* texture = binding != nullptr ? gpu.textures[binding->texture].get() : nullptr;
        glBindImageTexture(static_cast<GLuint>(image.first_unit + i),
                           texture != nullptr ? GLuint{texture->name} : 0, 0, GL_FALSE, 0, GL_READ_WRITE,
                           texture == nullptr || is_unsigned ? GL_R32UI : texture->format);
    }
}

} // namespace

void unbind_compare_samplers(const GpuScene& gpu) {
    for (const GLuint unit : std::exchange(gpu.compare_sampler_units, {}))
        glBindSampler(unit, 0);
}

// Every uniform is set for every draw, since Programs with the same shaders share one program object.
void use_program(const GpuScene& gpu, const BoundProgram& program, const DrawInputs& inputs) {
    unbind_compare_samplers(gpu);
    glUseProgram(program.linked->name);
    BlockContents blocks(program.linked->blocks);
    for (const UniformSource& source : program.uniform_sources) {
        const scene::Value value = uniform_value(source, inputs);
        if (image_of(source.uniform->type) != nullptr)
            bind_images(gpu, inputs.draw, *source.uniform, value);
        else if (source.uniform->type.base == glsl::BaseType::opaque)
            bind_textures(gpu, inputs.draw, source, value);
        else if (const auto& place = source.uniform->in_block)
            blocks.set(*source.uniform, *place, value);
        else
            upload_uniform(*source.uniform, value);
    }
    blocks.upload_and_bind();
}

} // namespace glibview::render
