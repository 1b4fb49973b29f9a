#pragma once

#include "render/resources/render_targets.hpp"

namespace glibview::render {

/// The offscreen framebuffer that stands for the window. Only render/ and debug/ look inside it; other layers
/// use renderer.hpp.
struct Canvas {
    glm::ivec2 size{0};
    int samples = 1;
    GlFramebuffer framebuffer; ///< The scene is drawn into this.
    GlRenderbuffer colors;
    GlRenderbuffer depth;
    /// The multisample resolve target. A multisampled buffer can't be read back until it is resolved.
    GpuTexture resolved;
    GlFramebuffer resolved_framebuffer;

    DrawTarget target() const { return {framebuffer, size, true}; }
};

/// Remakes the buffers if they differ from what is asked. The driver may allow fewer samples.
Status resize_canvas(Canvas& canvas, const Driver& driver, glm::ivec2 size, int samples);

/// Resolves the samples, so that the picture is ready for readback, and unbinds the canvas.
void resolve_canvas(Canvas& canvas);
void bind_for_readback(const Canvas& canvas);

} // namespace glibview::render
