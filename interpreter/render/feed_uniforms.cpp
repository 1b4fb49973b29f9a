#include "render/feed_uniforms.hpp"

#include "load/samplers.hpp"

#include <algorithm>

namespace glibview {
namespace {

/// A copy of what a render target holds now, for a draw that also writes to it.
const GpuTexture* snapshot_of(const GpuScene& gpu, std::size_t index) {
    auto found = gpu.snapshots.find(index);
    glActiveTexture(GL_TEXTURE0);
    if (found == gpu.snapshots.end()) {
        auto made =
            upload_texture(gpu.driver, gpu.loaded->scene.textures[index], gpu.loaded->textures[index].images);
        if (!made)
            return nullptr;
        found = gpu.snapshots.emplace(index, std::move(*made)).first;
    }
    const GpuTexture& copy = found->second;
    const BorrowedFramebuffer borrowed;
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, gpu.textures[index]->name, 0);
    glBindTexture(GL_TEXTURE_2D, copy.name);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, copy.size.x, copy.size.y);
    if (copy.mipmaps)
        glGenerateMipmap(GL_TEXTURE_2D);
    return &copy;
}

const GpuTexture* texture_for(const GpuScene& gpu, const Draw& draw, int unit, TextureKind kind) {
    const Scene& scene = gpu.loaded->scene;
    if (const auto index = scene.texture_on(unit, kind, draw.textures_named)) {
        const bool is_refused = !gpu.driver.has.feedback_loops && gpu.textures[*index] &&
                                std::ranges::count(scene.passes[draw.pass].targets, *index) > 0;
        return is_refused ? snapshot_of(gpu, *index) : gpu.textures[*index].get();
    }
    if (is_noise_unit(unit, kind))
        return (kind == TextureKind::texture3d ? gpu.noise3 : gpu.noise2).get();
    return nullptr;
}

void bind_textures(const GpuScene& gpu, const Draw& draw, const UniformFeed& feed, const Value& units) {
    const ActiveUniform& sampler = *feed.uniform;
    for (std::size_t i = 0; i < units.size(); ++i) {
        const GpuTexture* texture =
            feed.reads ? texture_for(gpu, draw, static_cast<int>(units[i]), *feed.reads) : nullptr;
        glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(sampler.first_unit + i));
        glBindTexture(sampler.empty.target, texture != nullptr ? texture->name : sampler.empty.name);
    }
}

} // namespace

// Every uniform, every time: Programs with the same shaders share one program object.
void use_program(const GpuScene& gpu, const BoundProgram& program, const DrawInputs& inputs) {
    glUseProgram(program.linked->name);
    BlockContents blocks(program.linked->blocks);
    for (const UniformFeed& feed : program.feeds) {
        const Value value = uniform_value(feed, inputs);
        if (feed.uniform->type.base == glsl::BaseType::opaque)
            bind_textures(gpu, inputs.draw, feed, value);
        else if (const auto& place = feed.uniform->in_block)
            blocks.set(*feed.uniform, *place, value);
        else
            upload_uniform(*feed.uniform, value);
    }
    blocks.upload_and_bind();
}

} // namespace glibview
