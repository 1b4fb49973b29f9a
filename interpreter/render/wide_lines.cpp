#include "render/wide_lines.hpp"

#include "render/gl_object.hpp"

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>

namespace glibview {

void draw_wide_lines(const Driver& driver, float width, const std::function<void()>& draw) {
    constexpr float widest_imitated = 64;
    const auto copies = static_cast<int>(std::round(std::min(width, widest_imitated)));
    glLineWidth(driver.wide_lines ? width : 1);
    if (driver.wide_lines || copies <= 1) {
        draw();
        return;
    }

    glm::vec4 viewport{0};
    glGetFloatv(GL_VIEWPORT, &viewport.x);
    const auto draw_moved = [&](float x, float y) {
        glViewportIndexedf(0, viewport.x + x, viewport.y + y, viewport.z, viewport.w);
        draw();
    };
    const float middle = static_cast<float>(copies - 1) / 2;
    // OpenGL widens a shallow line upwards and a steep one sideways. Copies that are moved the other way
    // fall within those, but for the ends.
    for (int copy = 0; copy < copies; ++copy) {
        const float shift = static_cast<float>(copy) - middle;
        draw_moved(shift, 0);
        if (shift != 0)
            draw_moved(0, shift);
    }
    glViewportIndexedfv(0, &viewport.x);
}

} // namespace glibview
