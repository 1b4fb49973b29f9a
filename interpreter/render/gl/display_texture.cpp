#include "render/gl/display_texture.hpp"

#include "render/gl/gl_object.hpp"

namespace glibview::render {

void clear_window(glm::ivec2 size, glm::vec3 color) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, size.x, size.y);
    glClearColor(color.r, color.g, color.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

DisplayTexture::DisplayTexture() {
    glGenTextures(1, &name_);
    glBindTexture(GL_TEXTURE_2D, name_);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

DisplayTexture::~DisplayTexture() {
    glDeleteTextures(1, &name_);
}

unsigned DisplayTexture::show(const std::shared_ptr<const image::Image>& image) {
    if (image == shown_)
        return name_;
    const glm::ivec3 size = image->size;
    glBindTexture(GL_TEXTURE_2D, name_);
    if (!shown_ || shown_->size != size)
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image->data.data());
    shown_ = image;
    return name_;
}

} // namespace glibview::render
