#include "render/passes/picking.hpp"

#include <algorithm>
#include <array>

namespace glibview::render {

namespace {

/// Picking by readback, for drivers that can't wait for an occlusion query. Blending makes any fragment turn
/// a white pixel black, whatever its colour.
bool reaches_pixel(const std::function<void()>& issue_draw) {
    const bool blends = glIsEnabled(GL_BLEND) != GL_FALSE;
    glClearBufferfv(GL_COLOR, 0, std::array<GLfloat, 4>{1, 1, 1, 1}.data());
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_ZERO);
    issue_draw();
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    set_enabled(GL_BLEND, blends);

    std::array<GLint, 4> scissor{};
    glGetIntegerv(GL_SCISSOR_BOX, scissor.data());
    std::array<GLubyte, 4> color{};
    glReadPixels(scissor[0], scissor[1], 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, color.data());
    return color[0] == 0;
}

} // namespace

void OcclusionQueryPicker::add_draw(std::size_t draw, const std::function<void()>& issue_draw) {
    if (!has_queries_) {
        last_draw_by_readback_ = reaches_pixel(issue_draw) ? draw : last_draw_by_readback_;
        return;
    }
    glBeginQuery(GL_ANY_SAMPLES_PASSED, queries_.emplace_back(draw, GlQuery::create()).second);
    issue_draw();
    glEndQuery(GL_ANY_SAMPLES_PASSED);
}

std::optional<std::size_t> OcclusionQueryPicker::last_visible_draw() const {
    const auto last = std::find_if(queries_.rbegin(), queries_.rend(), [](const auto& draw_and_query) {
        GLuint passed = GL_FALSE;
        glGetQueryObjectuiv(draw_and_query.second, GL_QUERY_RESULT, &passed);
        return passed != GL_FALSE;
    });
    return last == queries_.rend() ? last_draw_by_readback_ : std::optional(last->first);
}

} // namespace glibview::render
