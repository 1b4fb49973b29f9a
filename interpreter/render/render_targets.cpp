#include "render/render_targets.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace glibview {

GlFramebuffer framebuffer_of(const GpuTexture& texture) {
    GlFramebuffer framebuffer = GlFramebuffer::create();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.name, 0);
    return framebuffer;
}

GlRenderbuffer attach_renderbuffer(GLenum attachment, GLenum format, glm::ivec2 size, int samples) {
    GlRenderbuffer renderbuffer = GlRenderbuffer::create();
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    return renderbuffer;
}

bool can_orient_as_window() {
    return GLAD_GL_MESA_framebuffer_flip_y != 0;
}

void orient_as_window() {
    if (can_orient_as_window())
        glFramebufferParameteriMESA(GL_FRAMEBUFFER, GL_FRAMEBUFFER_FLIP_Y_MESA, GL_TRUE);
}

void copy_colors(GLuint from, GLuint to, glm::ivec2 size) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

RenderTargets::RenderTargets(const Scene& scene,
                             std::span<const std::shared_ptr<const GpuTexture>> textures) {
    for (const std::size_t i : scene.written_textures()) {
        if (!textures[i])
            continue;
        Written written{textures[i], blank_texture(textures[i]->size, textures[i]->format),
                        framebuffer_of(*textures[i])};
        written.as_saved = framebuffer_of(written.saved);
        written_.emplace(i, std::move(written));
    }
    const auto exists = [&](std::size_t texture) { return written_.contains(texture); };
    for (const Pass& pass : scene.passes) {
        if (!pass.targets.empty() && !buffers_.contains(pass.targets) &&
            std::ranges::all_of(pass.targets, exists))
            add_buffers(pass.targets);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void RenderTargets::add_buffers(const std::vector<std::size_t>& targets) {
    Buffers buffers{GlFramebuffer::create(), {}, glm::ivec2(std::numeric_limits<int>::max())};
    glBindFramebuffer(GL_FRAMEBUFFER, buffers.framebuffer);
    std::vector<GLenum> attachments;
    for (const std::size_t target : targets) {
        const GpuTexture& texture = *written_.at(target).texture;
        attachments.push_back(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(attachments.size()));
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachments.back(), GL_TEXTURE_2D, texture.name, 0);
        buffers.size = glm::min(buffers.size, glm::ivec2(texture.size));
    }
    glDrawBuffers(static_cast<GLsizei>(attachments.size()), attachments.data());
    buffers.depth = attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, buffers.size, 1);
    buffers_.emplace(targets, std::move(buffers));
}

void RenderTargets::begin_frame() {
    for (const auto& [index, written] : written_) {
        if (drawn_since_saved_) {
            copy_colors(written.as_saved, written.as_texture, written.saved.size);
            update_mipmaps(std::array{index});
        } else {
            copy_colors(written.as_texture, written.as_saved, written.saved.size);
        }
    }
    drawn_since_saved_ = true;
    for (const auto& [targets, buffers] : buffers_) {
        glBindFramebuffer(GL_FRAMEBUFFER, buffers.framebuffer);
        glClear(GL_DEPTH_BUFFER_BIT);
    }
}

std::optional<Target> RenderTargets::target_of(const Pass& pass) const {
    const auto found = buffers_.find(pass.targets);
    if (found == buffers_.end())
        return std::nullopt;
    return Target{found->second.framebuffer, found->second.size};
}

void RenderTargets::fill(std::size_t texture, glm::vec4 color) const {
    if (!written_.contains(texture))
        return;
    glBindFramebuffer(GL_FRAMEBUFFER, written_.at(texture).as_texture);
    glClearBufferfv(GL_COLOR, 0, &color.x);
    update_mipmaps(std::array{texture});
}

void RenderTargets::update_mipmaps(std::span<const std::size_t> textures) const {
    for (const std::size_t index : textures) {
        if (const GpuTexture& texture = *written_.at(index).texture; texture.mipmaps) {
            glActiveTexture(GL_TEXTURE0);
            glBindTexture(GL_TEXTURE_2D, texture.name);
            glGenerateMipmap(GL_TEXTURE_2D);
        }
    }
}

} // namespace glibview
