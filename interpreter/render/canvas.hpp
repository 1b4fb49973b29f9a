#pragma once

#include "render/render_targets.hpp"

namespace glibview {

/// Private to render/; renderer.hpp is its interface.
struct Canvas {
    glm::ivec2 size{0};
    int samples = 1;
    GlFramebuffer as_window; ///< What the scene is drawn to.
    GlRenderbuffer colors;
    GlRenderbuffer depth;
    /// With several samples a pixel, which can't be read until they are merged.
    GpuTexture merged;
    GlFramebuffer as_merged;

    Target target() const { return {as_window, size, true}; }
};

/// Remakes the buffers if they differ from what is asked. The driver may allow fewer samples.
Status fit_canvas(Canvas& canvas, const Driver& driver, glm::ivec2 size, int samples);

/// Makes what was drawn ready to be read.
void finish_canvas(Canvas& canvas);
void bind_for_reading(const Canvas& canvas);

} // namespace glibview
