#include "render/resources/render_targets.hpp"

#include <algorithm>
#include <array>

#include "base/limits.hpp"

#include <fmt/format.h>

namespace glibview::render {

GlFramebuffer framebuffer_of(const GpuTexture& texture) {
    GlFramebuffer framebuffer = GlFramebuffer::create();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, texture.has_depths() ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                           GL_TEXTURE_2D, texture.name, 0);
    return framebuffer;
}

GlRenderbuffer attach_renderbuffer(GLenum attachment, GLenum format, glm::ivec2 size, int samples) {
    GlRenderbuffer renderbuffer = GlRenderbuffer::create();
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    return renderbuffer;
}

bool can_flip_y() {
    return GLAD_GL_MESA_framebuffer_flip_y != 0;
}

void flip_y_as_window() {
    if (can_flip_y())
        glFramebufferParameteriMESA(GL_FRAMEBUFFER, GL_FRAMEBUFFER_FLIP_Y_MESA, GL_TRUE);
}

void copy_colors(GLuint from, GLuint to, glm::ivec2 size) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

RenderTargets::RenderTargets(const scene::Scene& scene, const Textures& textures) {
    for (const std::size_t i : scene.written_textures()) {
        if (textures[i] && !textures[i]->has_depths())
            written_.emplace(i, WrittenTexture{textures[i], {}, framebuffer_of(*textures[i])});
    }
    make_buffers(scene, textures);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void RenderTargets::make_buffers(const scene::Scene& scene, const Textures& textures) {
    buffers_.clear();
    const auto exists = [&](std::size_t texture) { return textures[texture] != nullptr; };
    for (const scene::Pass& pass : scene.passes) {
        if (!pass.targets.empty() && !buffers_.contains(pass.targets) &&
            std::ranges::all_of(pass.targets, exists))
            add_buffers(scene, textures, pass.targets);
    }
}

void RenderTargets::add_buffers(const scene::Scene& scene, const Textures& textures,
                                const std::vector<std::size_t>& targets) {
    PassFramebuffer buffers{GlFramebuffer::create()};
    DrawTarget& target = buffers.target = {buffers.framebuffer, textures[targets[0]]->size};
    glBindFramebuffer(GL_FRAMEBUFFER, buffers.framebuffer);
    std::vector<GLenum> outputs;
    for (const std::size_t index : targets) {
        const GpuTexture& texture = *textures[index];
        if (!texture.has_depths())
            outputs.push_back(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(outputs.size()));
        glFramebufferTexture2D(GL_FRAMEBUFFER, texture.has_depths() ? GL_DEPTH_ATTACHMENT : outputs.back(),
                               GL_TEXTURE_2D, texture.name, 0);
        buffers.sizes_differ = buffers.sizes_differ || glm::ivec2(texture.size) != target.size;
        target.size = glm::min(target.size, glm::ivec2(texture.size));
        target.is_screen_texture = target.is_screen_texture || scene.textures[index].matches_frame_size;
        target.has_depth_texture = texture.has_depths();
    }
    if (outputs.empty()) {
        outputs.push_back(GL_NONE);
        glReadBuffer(GL_NONE);
    }
    glDrawBuffers(static_cast<GLsizei>(outputs.size()), outputs.data());
    if (!target.has_depth_texture)
        buffers.depth = attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, target.size, 1);
    buffers_.emplace(targets, std::move(buffers));
}

void RenderTargets::save_from(GLuint framebuffer, glm::ivec2 size, WrittenTexture& written) {
    if (written.saved.name == 0 || glm::ivec2(written.saved.size) != size) {
        written.saved = blank_texture(size, written.texture->format);
        written.as_saved = framebuffer_of(written.saved);
    }
    copy_colors(framebuffer, written.as_saved, size);
}

void RenderTargets::save() {
    for (auto& [index, written] : written_)
        save_from(written.as_texture, written.texture->size, written);
}

void RenderTargets::restore() const {
    for (const auto& [index, written] : written_) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, written.as_saved);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, written.as_texture);
        glBlitFramebuffer(0, 0, written.saved.size.x, written.saved.size.y, 0, 0, written.texture->size.x,
                          written.texture->size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        update_mipmaps(std::array{index});
    }
}

void RenderTargets::start_as(const RenderTargets& other) {
    glActiveTexture(GL_TEXTURE0);
    for (auto& [index, written] : written_) {
        const auto found = other.written_.find(index);
        const WrittenTexture& source = found != other.written_.end() ? found->second : written;
        if (other.drawn_since_saved_ && &source != &written)
            save_from(source.as_saved, source.saved.size, written);
        else
            save_from(source.as_texture, source.texture->size, written);
    }
    drawn_since_saved_ = true;
}

/// Remakes the textures that take the picture's size. Returns whether any has changed.
Result<bool> RenderTargets::resize(const Driver& driver, const scene::Scene& scene, Textures& textures,
                                   glm::ivec2 size) {
    Result<bool> resized = false;
    bool has_changed = false;
    for (auto& [index, written] : written_) {
        if (!scene.textures[index].matches_frame_size || glm::ivec2(written.texture->size) == size)
            continue;
        scene::Texture wanted = scene.textures[index];
        wanted.empty_size = {size, 1};
        auto made = wanted.empty_bytes() <= limits::texture_bytes
                        ? upload_texture(driver, wanted, {})
                        : Failure{fmt::format(
                              "for a picture of {} x {}, this texture is larger than the limit of {} MB",
                              size.x, size.y, limits::texture_bytes / limits::megabyte)};
        if (!made) {
            resized = Failure{made.error(), wanted.where, "limit"_code};
            break;
        }
        textures[index] = written.texture = std::make_shared<GpuTexture>(std::move(*made));
        written.as_texture = framebuffer_of(*written.texture);
        resized = has_changed = true;
    }
    if (has_changed)
        make_buffers(scene, textures);
    return resized;
}

Status RenderTargets::begin_frame(const Driver& driver, const scene::Scene& scene, Textures& textures,
                                  glm::ivec2 size) {
    glActiveTexture(GL_TEXTURE0);
    const bool was_drawn = std::exchange(drawn_since_saved_, true);
    if (!was_drawn)
        save();
    const Result<bool> resized = resize(driver, scene, textures, size);
    if (!resized)
        return resized.failure();
    if (was_drawn || *resized)
        restore();
    for (const auto& [targets, buffers] : buffers_) {
        if (buffers.sizes_differ && buffers.target.is_screen_texture && driver.target == glsl::TargetApi::es)
            return Failure{"a browser can't draw this: WebGL 2 draws at once only into textures of one size",
                           std::ranges::find(scene.passes, targets, &scene::Pass::targets)->where,
                           "browser-lacks"_code};
        glBindFramebuffer(GL_FRAMEBUFFER, buffers.framebuffer);
        glClear(GL_DEPTH_BUFFER_BIT);
    }
    return {};
}

std::optional<DrawTarget> RenderTargets::target_of(const scene::Pass& pass) const {
    const auto found = buffers_.find(pass.targets);
    if (found == buffers_.end())
        return std::nullopt;
    return found->second.target;
}

void RenderTargets::fill(std::size_t texture, glm::vec4 color) const {
    if (!written_.contains(texture))
        return;
    glBindFramebuffer(GL_FRAMEBUFFER, written_.at(texture).as_texture);
    glClearBufferfv(GL_COLOR, 0, &color.x);
    update_mipmaps(std::array{texture});
}

void RenderTargets::fill(std::size_t texture, int value) const {
    if (!written_.contains(texture))
        return;
    glBindFramebuffer(GL_FRAMEBUFFER, written_.at(texture).as_texture);
    glClearBufferiv(GL_COLOR, 0, std::array<GLint, 4>{value}.data());
}

void RenderTargets::update_mipmaps(std::span<const std::size_t> textures) const {
    for (const std::size_t index : textures) {
        if (const auto found = written_.find(index);
            found != written_.end() && found->second.texture->mipmaps) {
            glActiveTexture(GL_TEXTURE0);
            glBindTexture(GL_TEXTURE_2D, found->second.texture->name);
            glGenerateMipmap(GL_TEXTURE_2D);
        }
    }
}

} // namespace glibview::render
