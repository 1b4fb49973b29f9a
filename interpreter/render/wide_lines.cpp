#include "render/wide_lines.hpp"

#include "render/gl_object.hpp"

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>

namespace glibview {

namespace {

void set_viewport(const Driver& driver, glm::vec4 viewport) {
    const glm::ivec4 whole(viewport);
    if (driver.has.fractional_viewports)
        glViewportIndexedfv(0, &viewport.x);
    else
        glViewport(whole.x, whole.y, whole.z, whole.w);
}

} // namespace

void draw_wide_lines(const Driver& driver, float width, const std::function<void()>& draw) {
    constexpr float widest_imitated = 64;
    const auto copies = static_cast<int>(std::round(std::min(width, widest_imitated)));
    glLineWidth(driver.has.wide_lines ? width : 1);
    if (driver.has.wide_lines || copies <= 1) {
        draw();
        return;
    }

    glm::vec4 viewport{0};
    glGetFloatv(GL_VIEWPORT, &viewport.x);
    const auto draw_moved = [&](float x, float y) {
        set_viewport(driver, viewport + glm::vec4(x, y, 0, 0));
        draw();
    };
    const float middle = driver.has.fractional_viewports ? static_cast<float>(copies - 1) / 2
                                                         : std::floor(static_cast<float>(copies) / 2);
    // OpenGL widens a shallow line upwards and a steep one sideways. Copies that are moved the other way
    // fall within those, but for the ends.
    for (int copy = 0; copy < copies; ++copy) {
        const float shift = static_cast<float>(copy) - middle;
        draw_moved(shift, 0);
        if (shift != 0)
            draw_moved(0, shift);
    }
    set_viewport(driver, viewport);
}

} // namespace glibview
