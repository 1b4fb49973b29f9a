#include "render/passes/draw_state.hpp"

#include "glsl/lower/rewrite.hpp"
#include "render/gl/gl_object.hpp"

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>

namespace glibview::render {

namespace {

/// Shifts what is drawn next by `pixels` from where `viewport` puts it.
void shift_picture(const Driver& driver, glm::vec4 viewport, glm::vec2 pixels) {
    if (driver.target == glsl::TargetApi::desktop) {
        pixels = driver.has.fractional_viewports ? pixels : glm::floor(pixels);
        glViewportIndexedf(0, viewport.x + pixels.x, viewport.y + pixels.y, viewport.z, viewport.w);
        return;
    }
    const auto program = static_cast<GLuint>(gl_integer(GL_CURRENT_PROGRAM));
    glUniform2f(glGetUniformLocation(program, glsl::shift_uniform), 2 * pixels.x / viewport.z,
                2 * pixels.y / viewport.w);
}

} // namespace

void draw_wide_lines(const Driver& driver, float width_pixels, const std::function<void()>& draw) {
    constexpr float max_emulated_width_pixels = 64;
    const auto copies = static_cast<int>(std::round(std::min(width_pixels, max_emulated_width_pixels)));
    const bool is_within_limit = width_pixels <= driver.max_line_width_pixels;
    glLineWidth(is_within_limit ? width_pixels : 1);
    if (is_within_limit || copies <= 1) {
        draw();
        return;
    }

    glm::vec4 viewport{0};
    glGetFloatv(GL_VIEWPORT, &viewport.x);
    const auto draw_moved = [&](float x, float y) {
        shift_picture(driver, viewport, {x, y});
        draw();
    };
    const float middle = static_cast<float>(copies - 1) / 2;
    // OpenGL widens a shallow line upwards and a steep one sideways. Copies that are moved in the other
    // direction fall within that width, except at the ends.
    for (int copy = 0; copy < copies; ++copy) {
        const float shift = static_cast<float>(copy) - middle;
        draw_moved(shift, 0);
        if (shift != 0)
            draw_moved(0, shift);
    }
    shift_picture(driver, viewport, {0, 0});
}

} // namespace glibview::render
