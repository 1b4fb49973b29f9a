#pragma once

#include "render/renderer.hpp"

namespace glibview::render {

/// The context's default framebuffer, which in a web page is the canvas that the user sees. It must have a
/// depth buffer, and one sample for each pixel. A desktop's engine has no screen: its pictures are read back.
class Screen {
public:
    /// `resize` gives the framebuffer a size in pixels. It is called before each picture.
    explicit Screen(std::function<void(glm::ivec2)> resize) : resize_(std::move(resize)) {}

    /// Draws a frame as draw_scene() does, but with QuickChecks, and straight to the screen. A frame that the
    /// screen would get wrong goes through `spare`. After a failure, the screen may hold a part of the frame.
    Status draw(GpuScene& gpu, const FrameParams& frame, Canvas& spare) const;

    /// Copies a frame that has been drawn.
    void show(const Canvas& canvas) const;
    void show(const image::Image& image) const;

private:
    std::function<void(glm::ivec2)> resize_;
};

} // namespace glibview::render
