#pragma once

#include "image/image.hpp"

#include <memory>

// The little that the window's own context draws besides the panels. No scene is ever drawn in that context.
namespace glibview::render {

/// Fills the window's framebuffer, of `size` pixels.
void clear_window(glm::ivec2 size, glm::vec3 color);

/// A picture that the engine has drawn, for the panels to show.
class DisplayTexture {
public:
    DisplayTexture();
    ~DisplayTexture();
    DisplayTexture(const DisplayTexture&) = delete;
    DisplayTexture& operator=(const DisplayTexture&) = delete;

    /// Uploads `image`, unless the texture already holds it. Returns OpenGL's name for the texture.
    unsigned show(const std::shared_ptr<const image::Image>& image);
    bool shows(const std::shared_ptr<const image::Image>& image) const { return image == shown_; }

private:
    unsigned name_ = 0;
    std::shared_ptr<const image::Image> shown_;
};

} // namespace glibview::render
