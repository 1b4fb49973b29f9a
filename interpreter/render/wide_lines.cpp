#include "render/wide_lines.hpp"

#include "render/gl_object.hpp"

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>

namespace glibview {

void draw_wide_lines(const Driver& driver, float width, const std::function<void()>& draw) {
    constexpr float widest_imitated = 64;
    glLineWidth(driver.wide_lines ? width : 1);
    draw();
    const auto copies = static_cast<int>(std::round(std::min(width, widest_imitated)));
    if (driver.wide_lines || copies <= 1)
        return;

    // OpenGL widens a shallow line upwards and a steep one sideways. Copies that are moved the other way
    // fall within those, but for the ends.
    glm::ivec4 viewport{0};
    glGetIntegerv(GL_VIEWPORT, &viewport.x);
    for (int copy = 1; copy < copies; ++copy) {
        const int shift = copy % 2 == 0 ? copy / 2 : -(copy + 1) / 2;
        for (const glm::ivec2 by : {glm::ivec2(shift, 0), glm::ivec2(0, shift)}) {
            glViewport(viewport.x + by.x, viewport.y + by.y, viewport.z, viewport.w);
            draw();
        }
    }
    glViewport(viewport.x, viewport.y, viewport.z, viewport.w);
}

} // namespace glibview
