#pragma once

#include "scene/parameter.hpp"
#include "scene/view.hpp"

namespace glibview::render {

/// Everything outside a scene that decides its picture: the size, the clock, the mouse,
/// the view and the controls.
struct FrameParams {
    glm::ivec2 size{1};
    int samples = 1;
    double seconds = 0;
    glm::vec2 mouse_pixels{0}; ///< In gl_FragCoord's units.
    scene::View view;
    scene::Values values;
    /// Device pixels for each unit of PointSize and LineWidth. It is 2 on a Retina display.
    float pixel_ratio = 1;
    glm::dvec4 drag{0}; ///< Shadertoy's iMouse, as fractions of the picture's size.

    bool operator==(const FrameParams&) const = default;
};

/// The value of FrameParams::drag when the mouse button has just gone down at `pixel`.
inline glm::dvec4 drag_from(glm::vec2 pixel, glm::ivec2 size) {
    const glm::dvec2 part = glm::dvec2(pixel) / glm::dvec2(size);
    return {part, part};
}

} // namespace glibview::render
